/* Finds the kind that a descriptor asks for, and checks what all kinds share. */
#include "shapes/skin.h"

extern const upk_shape_kind upk_triangles_kind, upk_lines_kind, upk_points_kind, upk_box_kind,
    upk_round_kind, upk_plane_kind, upk_custom_kind, upk_heightfield_kind;

static const upk_shape_kind *const shape_kinds[] = {
    [UPK_GEOMETRY_TRIANGLES] = &upk_triangles_kind,
    [UPK_GEOMETRY_LINES] = &upk_lines_kind,
    [UPK_GEOMETRY_POINTS] = &upk_points_kind,
    [UPK_GEOMETRY_BOX] = &upk_box_kind,
    [UPK_GEOMETRY_SPHERE] = &upk_round_kind,
    [UPK_GEOMETRY_CAPSULE] = &upk_round_kind,
    [UPK_GEOMETRY_PLANE] = &upk_plane_kind,
    [UPK_GEOMETRY_CUSTOM] = &upk_custom_kind,
    [UPK_GEOMETRY_HEIGHTFIELD] = &upk_heightfield_kind,
};

upk_status upk_shape_init(upk_shape_data *shape, const upk_geometry_desc *desc,
                          const upk_masks *masks, const upk_allocator *allocator, size_t *bad_entry)
{
    if ((unsigned)desc->type >= UPK_COUNT_OF(shape_kinds) ||
        (unsigned)desc->wrap_u > UPK_WRAP_MIRROR || (unsigned)desc->wrap_v > UPK_WRAP_MIRROR)
        return UPK_BAD_ENUM;
    *shape = (upk_shape_data){shape_kinds[desc->type], *desc, .masks = masks};
    if (!shape->kind->sideless)
        shape->culled = (uint8_t)((desc->cull_back_faces ? UPK_BACKS : 0) |
                                  (desc->cull_front_faces ? UPK_FRONTS : 0));
    if (desc->width_in_world && (desc->type != UPK_GEOMETRY_POINTS || desc->width_in_window_units))
        return UPK_BAD_SIZE;
    if ((desc->mask || desc->keep) && (!shape->kind->takes_cut_outs || (desc->mask && !desc->uvs)))
        return UPK_BAD_CUT_OUT;
    upk_status status =
        desc->mask ? upk_masks_size(masks, desc->mask, &shape->mask_size.x, &shape->mask_size.y)
                   : UPK_OK;
    if (!status && desc->skin && (!shape->kind->refit_vertices || desc->no_tree))
        status = UPK_BAD_SKIN;
    if (!status)
        status = shape->kind->init(shape, allocator, bad_entry);
    if (!status && desc->skin)
        status = upk_skin_init(shape, desc->skin, allocator, bad_entry);
    if (status)
        upk_shape_free(shape, allocator);
    shape->desc.skin = NULL;
    shape->desc.heightfield = NULL;
    return status;
}

void upk_shape_free(upk_shape_data *shape, const upk_allocator *allocator)
{
    UPK_FREE(allocator, shape->tree.words);
    UPK_FREE(allocator, shape->vertex_nodes);
    upk_sliced_build_free(shape->build, allocator);
    upk_skin_free(shape->skin, allocator);
    shape->build = NULL;
    shape->skin = NULL;
}
