/* The SIMD kernels of cast.c: the slab test, and the traversal loop. */

/* Returns a bit mask of the children that the ray touches, and gives where it enters each. */
static UPK_INLINE uint32_t UPK_KERNEL(touch_children)(const upk_child_boxes *boxes,
                                                      const slab_line *line, bool dynamic,
                                                      float entries[UPK_TREE_WIDTH])
{
    UPK_COUNT(nodes, 1);
    upk_vec3 apart = upk_sub(origin_of(boxes, dynamic), line->base);
    const float origins[3] = {(float)apart.x, (float)apart.y, (float)apart.z};
    upk_f32 rates[3], firsts[3];
    UPK_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        upk_f32 inverse = upk_f32_splat(line->inverse[axis]);
        rates[axis] = upk_f32_mul(upk_f32_splat_upper_half(&boxes->step[axis]), inverse);
        if (dynamic) {
            firsts[axis] = upk_f32_mul(upk_f32_splat(origins[axis]), inverse);
        } else {
            upk_f32 origin = upk_f32_load_splat(&((const upk_static_node *)boxes)->origin[axis]);
            firsts[axis] =
                upk_f32_mul_add(upk_f32_sub(origin, upk_f32_splat(line->float_base[axis])), inverse,
                                upk_f32_splat(line->shift[axis]));
        }
    }

    uint32_t touched = 0;
    UPK_UNROLL
    for (int child = 0; child < UPK_TREE_WIDTH; child += UPK_F32_LANES) {
        const uint8_t *sides = (const uint8_t *)boxes->sides + child;
        upk_f32 in[3], out[3];
        UPK_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            in[axis] = upk_f32_mul_add(upk_f32_load_bytes(sides + line->sides[0][axis]),
                                       rates[axis], firsts[axis]);
            out[axis] = upk_f32_mul_add(upk_f32_load_bytes(sides + line->sides[1][axis]),
                                        rates[axis], firsts[axis]);
        }
        upk_f32 enter = upk_f32_max_positive(upk_f32_max_positive(in[0], in[1]),
                                             upk_f32_max_positive(in[2], upk_f32_splat(0)));
        upk_f32 leave =
            upk_f32_min_positive(upk_f32_min_positive(out[0], out[1]),
                                 upk_f32_min_positive(out[2], upk_f32_splat(line->end)));
        upk_f32_store(entries + child, enter);
        touched |= upk_f32_nearly_at_most(enter, leave) << child;
    }
    return touched & ((1U << boxes->count) - 1);
}

static void UPK_KERNEL(cast_static)(const void *nodes, uint32_t root, upk_tree_ray *ray);
static void UPK_KERNEL(cast_dynamic)(const void *nodes, uint32_t root, upk_tree_ray *ray);

/* This is kept out of line. Otherwise compilers hold the root's numbers in scalar registers, and
 * then do the same for every later node. */
static UPK_OUT_OF_LINE bool UPK_KERNEL(start_line)(slab_line *line, const upk_tree_ray *ray,
                                                   const upk_child_boxes *root, bool dynamic)
{
    return init_slab_line(line, ray, root, origin_of(root, dynamic));
}

static UPK_INLINE void UPK_KERNEL(cast_from)(const void *nodes, uint32_t root, upk_tree_ray *ray,
                                             bool dynamic)
{
    slab_line line;
    const upk_child_boxes *boxes = boxes_at(nodes, root, dynamic);
    if (!UPK_KERNEL(start_line)(&line, ray, boxes, dynamic))
        return;

    cast_entry stack[CAST_STACK], *top = stack;
    for (uint32_t link = root;;) {
        float entries[UPK_TREE_WIDTH];
        uint32_t touched = 0;
        if (dynamic && link & UPK_ITEM_LINK) {
            uint32_t item = link ^ UPK_ITEM_LINK;
            ray->end = ray->visit(ray->context, &item, 1);
            shorten_slab_line(&line, ray->end);
        } else {
            boxes = boxes_at(nodes, link, dynamic);
            touched = UPK_KERNEL(touch_children)(boxes, &line, dynamic, entries);
        }

        if (!touched) {
            /* The next node comes from the stack. */
        } else if (!dynamic && boxes->bottom) {
            const upk_static_node *node = (const upk_static_node *)boxes;
            ray->end =
                ray->visit(ray->context, upk_bottom_items(node), items_of_leaves(node, touched));
            shorten_slab_line(&line, ray->end);
        } else if (!(touched & (touched - 1))) {
            link = links_of(boxes, dynamic)[upk_lowest_bit(touched)];
            prefetch_node(nodes, link, dynamic);
            continue;
        } else if (link != root && (top > stack + CAST_STACK - UPK_TREE_WIDTH ||
                                    is_too_fine(boxes, &line, touched, entries))) {
            /* Recursing gives this subtree a fresh stack, and a slab_line at its own scale. */
            (dynamic ? UPK_KERNEL(cast_dynamic) : UPK_KERNEL(cast_static))(nodes, link, ray);
            shorten_slab_line(&line, ray->end);
        } else {
            link = choose_child(nodes, links_of(boxes, dynamic), touched, entries, &top, dynamic);
            continue;
        }

        do {
            if (top == stack)
                return;
        } while ((--top)->order > order_of(line.end));
        link = top->link;
    }
}

static void UPK_KERNEL(cast_static)(const void *nodes, uint32_t root, upk_tree_ray *ray)
{
    UPK_KERNEL(cast_from)(nodes, root, ray, false);
}

static void UPK_KERNEL(cast_dynamic)(const void *nodes, uint32_t root, upk_tree_ray *ray)
{
    UPK_KERNEL(cast_from)(nodes, root, ray, true);
}
