/* Kernels of sweep.c. Each lane is a child, whose box is taken as its centre and its half size,
 * from the node's origin. */

static UPK_INLINE void UPK_KERNEL(read_children)(const upk_child_boxes *boxes, int child,
                                                 upk_f32 centre[3], upk_f32 half[3])
{
    UPK_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        upk_f32 step =
            upk_f32_mul(upk_f32_splat_upper_half(&boxes->step[axis]), upk_f32_splat(0.5F));
        upk_f32 low = upk_f32_load_bytes(boxes->sides[0][axis] + child);
        upk_f32 high = upk_f32_load_bytes(boxes->sides[1][axis] + child);
        centre[axis] = upk_f32_mul(upk_f32_add(high, low), step);
        half[axis] = upk_f32_mul(upk_f32_sub(high, low), step);
    }
}

static UPK_INLINE upk_f32 UPK_KERNEL(add_dot)(upk_f32 sum, const float normal[3],
                                              const upk_f32 point[3])
{
    UPK_UNROLL
    for (int axis = 0; axis < 3; axis++)
        sum = upk_f32_mul_add(upk_f32_splat(normal[axis]), point[axis], sum);
    return sum;
}

/* `cutting` has a bit for each plane that the node is not wholly within. */
static void UPK_KERNEL(classify_children)(const tree_sweeper *sweeper, const upk_child_boxes *boxes,
                                          upk_vec3 origin, uint32_t cutting, child_classes *classes)
{
    UPK_COUNT(nodes, 1);
    uint32_t outside = 0;
    uint64_t cut = 0;
    double rounding = 0x1p-44 * upk_taxicab_length(origin);
    const upk_f32 zero = upk_f32_splat(0);
    for (int child = 0; child < UPK_TREE_WIDTH; child += UPK_F32_LANES) {
        upk_f32 centre[3], half[3];
        UPK_KERNEL(read_children)(boxes, child, centre, half);
        for (uint32_t left = cutting; left; left &= left - 1) {
            int index = upk_lowest_bit(left);
            const sweep_plane *plane = &sweeper->planes[index];
            upk_f32 at_origin = upk_f32_splat((float)(upk_row_at(plane->row, origin) + rounding));
            upk_f32 middle = UPK_KERNEL(add_dot)(at_origin, plane->normal, centre);
            upk_f32 reach = UPK_KERNEL(add_dot)(zero, plane->magnitudes, half);
            outside |= upk_f32_bits(upk_f32_less(upk_f32_add(middle, reach), zero)) << child;
            cut |= (uint64_t)upk_f32_bits(upk_f32_less(middle, reach))
                   << (UPK_TREE_WIDTH * index + child);
        }
        upk_f32 depth = UPK_KERNEL(add_dot)(zero, sweeper->forward.normal, centre);
        upk_f32_store(
            classes->depths + child,
            upk_f32_sub(depth, UPK_KERNEL(add_dot)(zero, sweeper->forward.magnitudes, half)));
    }
    classes->touched = ~outside & ((1U << boxes->count) - 1);
    classes->cut = cut;
}
