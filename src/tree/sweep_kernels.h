/* Kernels of sweep.c. */

/* The least and the greatest that a plane is in some of the children's boxes. */
static UPK_INLINE void UPK_KERNEL(span_children)(const upk_child_boxes *boxes, int child,
                                                 const sweep_plane *plane, upk_f32 *least,
                                                 upk_f32 *most)
{
    UPK_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        upk_f32 rate = upk_f32_mul(upk_f32_splat(plane->normal[axis]),
                                   upk_f32_splat_upper_half(&boxes->step[axis]));
        bool falls = plane->normal[axis] < 0;
        *least =
            upk_f32_mul_add(upk_f32_load_bytes(boxes->sides[falls][axis] + child), rate, *least);
        *most =
            upk_f32_mul_add(upk_f32_load_bytes(boxes->sides[!falls][axis] + child), rate, *most);
    }
}

/* `cutting` has a bit for each plane that the node is not wholly within. */
static void UPK_KERNEL(classify_children)(const tree_sweeper *sweeper, const upk_child_boxes *boxes,
                                          upk_vec3 origin, uint32_t cutting, child_classes *classes)
{
    UPK_COUNT(nodes, 1);
    uint32_t outside = 0;
    classes->cut = 0;
    double rounding = 0x1p-44 * upk_taxicab_length(origin);
    for (; cutting; cutting &= cutting - 1) {
        int index = upk_lowest_bit(cutting);
        const sweep_plane *plane = &sweeper->planes[index];
        double at_origin = upk_row_at(plane->row, origin);
        UPK_UNROLL
        for (int child = 0; child < UPK_TREE_WIDTH; child += UPK_F32_LANES) {
            upk_f32 zero = upk_f32_splat(0), most = upk_f32_splat((float)(at_origin + rounding));
            upk_f32 least = most;
            UPK_KERNEL(span_children)(boxes, child, plane, &least, &most);
            outside |= upk_f32_bits(upk_f32_less(most, zero)) << child;
            classes->cut |= (uint64_t)upk_f32_bits(upk_f32_less(least, zero))
                            << (UPK_TREE_WIDTH * index + child);
        }
    }
    classes->touched = ~outside & ((1U << boxes->count) - 1);

    UPK_UNROLL
    for (int child = 0; child < UPK_TREE_WIDTH; child += UPK_F32_LANES) {
        upk_f32 least = upk_f32_splat(0), most = least;
        UPK_KERNEL(span_children)(boxes, child, &sweeper->forward, &least, &most);
        upk_f32_store(classes->depths + child, least);
    }
}
