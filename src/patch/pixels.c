/* Validates and copies a patch, and reads its ids and depths. */
#include "patch/pixels.h"

enum {
    PLANE_COUNT = 5
};

/* Lists a patch's planes, with the size of one value of each. */
static void list_planes(upk_patch *patch, upk_pixel_plane *planes[PLANE_COUNT],
                        size_t sizes[PLANE_COUNT])
{
    planes[0] = &patch->ids;
    sizes[0] = upk_id_size(patch->encoding);
    planes[1] = &patch->depths;
    sizes[1] = patch->depth_format == UPK_DEPTH_16 ? 2 : 4;
    planes[2] = &patch->primitives;
    sizes[2] = sizeof(uint32_t);
    planes[3] = &patch->normals;
    sizes[3] = 3 * sizeof(float);
    planes[4] = &patch->slopes;
    sizes[4] = sizeof(upk_slope);
}

static upk_status complete_patch(upk_patch *patch)
{
    upk_irect rect = patch->rect;
    upk_irect limits =
        upk_irect_widen((upk_irect){0, 0, 1, 1}, UPK_MAX_VIEW_SIZE, UPK_MAX_VIEW_SIZE);
    if (!upk_irect_holds(limits, rect.x, rect.y) ||
        !upk_irect_holds(limits, rect.width, rect.height) || rect.width < 0 || rect.height < 0 ||
        patch->fragment_count >= UPK_NO_FRAGMENT)
        return UPK_BAD_PATCH;
    if ((unsigned)patch->encoding > UPK_ENCODING_PAIR ||
        (unsigned)patch->depth_format > UPK_DEPTH_24)
        return UPK_BAD_ENUM;
    if (patch->fragment_count && !patch->fragments)
        return UPK_NULL_ARGUMENT;

    upk_pixel_plane *planes[PLANE_COUNT];
    size_t sizes[PLANE_COUNT];
    list_planes(patch, planes, sizes);
    for (int i = 0; i < PLANE_COUNT; i++) {
        upk_pixel_plane *plane = planes[i];
        plane->stride = plane->stride ? plane->stride : sizes[i];
        size_t row = plane->stride * (size_t)rect.width;
        plane->pitch = plane->pitch ? plane->pitch : row;
        if (plane->data && (plane->stride < sizes[i] || plane->pitch < row))
            return UPK_BAD_STRIDE;
    }
    return UPK_OK;
}

upk_status upk_pixels_init(upk_pixels *pixels, const upk_patch *patch, const upk_camera *camera)
{
    if (!patch)
        return UPK_NULL_ARGUMENT;
    *pixels = (upk_pixels){.patch = *patch, .camera = camera};
    return complete_patch(&pixels->patch);
}

static uint8_t *pack_plane(upk_pixel_plane *plane, upk_irect rect, size_t size, uint8_t *to)
{
    upk_pixel_plane from = *plane;
    *plane = (upk_pixel_plane){.data = to};
    for (size_t row = 0; row < (size_t)rect.height; row++) {
        const uint8_t *value = (const uint8_t *)from.data + row * from.pitch;
        for (int column = 0; column < rect.width; column++, value += from.stride, to += size) {
            /* A memcpy of a fixed size compiles to a move, whereas one of a variable size is a
             * call. */
            if (size == 2)
                memcpy(to, value, 2);
            for (size_t word = 0; word + 4 <= size; word += 4)
                memcpy(to + word, value + word, 4);
        }
    }
    return to;
}

upk_status upk_patch_copy(const upk_patch *patch, const upk_allocator *allocator,
                          upk_bytes *storage, upk_patch *copy)
{
    *copy = *patch;
    upk_status status = complete_patch(copy);
    if (status)
        return status;

    upk_pixel_plane *planes[PLANE_COUNT];
    size_t sizes[PLANE_COUNT];
    list_planes(copy, planes, sizes);
    size_t list_size = copy->fragment_count * sizeof(upk_fragment), total = list_size + 1;
    for (int i = 0; i < PLANE_COUNT; i++)
        total += planes[i]->data ? sizes[i] * upk_irect_area(copy->rect) : 0;
    if (!UPK_RESERVE(allocator, *storage, total))
        return UPK_NO_MEMORY;

    if (list_size)
        copy->fragments = memcpy(storage->at, patch->fragments, list_size);
    uint8_t *to = storage->at + list_size;
    for (int i = 0; i < PLANE_COUNT; i++)
        if (planes[i]->data)
            to = pack_plane(planes[i], copy->rect, sizes[i], to);
    return UPK_OK;
}

double upk_plane_depth(const upk_patch *patch, int x, int y)
{
    if (!patch->depths.data)
        return 0;
    const uint8_t *value = upk_plane_at(patch, &patch->depths, x, y);
    if (patch->depth_format == UPK_DEPTH_16) {
        uint16_t half;
        memcpy(&half, value, sizeof half);
        return half / 65535.0;
    }
    union {
        uint32_t word;
        float number;
    } depth;
    memcpy(&depth, value, sizeof depth);
    return patch->depth_format == UPK_DEPTH_24 ? (depth.word & 0xFFFFFF) / 16777215.0
                                               : depth.number;
}

upk_candidate upk_pixels_front(const upk_pixels *pixels, int x, int y)
{
    const upk_patch *patch = &pixels->patch;
    upk_candidate found = {.pixel = {x, y}, .item = UPK_NO_FRAGMENT};
    if (patch->ids.data && upk_irect_holds(patch->rect, x, y)) {
        found.id = upk_plane_id(patch, x, y);
        found.depth = upk_pixels_order(pixels, upk_plane_depth(patch, x, y));
    } else if (upk_irect_holds(pixels->front_rect, x, y)) {
        upk_irect rect = pixels->front_rect;
        found.item =
            pixels->front[(size_t)(y - rect.y) * (size_t)rect.width + (size_t)(x - rect.x)];
        if (found.item != UPK_NO_FRAGMENT) {
            found.id = upk_fragment_id(&patch->fragments[found.item]);
            found.depth = upk_pixels_order(pixels, patch->fragments[found.item].depth);
        }
    }
    return found;
}
