#include "tests/methods/sample.h"

#include <underpick/backend.h>

enum {
    THINGS = 90,
    MASK_SIZE = 20,
    FRAGMENTS = 2000
};

struct sample {
    upk_view flat, deep;
    matrix to_eye, projection;
    upk_masks *masks;
    upk_scene *scene;
    upk_sprite sprites[THINGS];
    upk_sprites *list, *indexed;
    upk_grid *grid;
    upk_fragment fragments[FRAGMENTS];
    upk_patch patch;
    upk_queue *queue;
};

/* Some are shared, and some are blockers. */
static upk_id random_id(uint64_t *seed)
{
    return random_below(seed, 10) ? 1 + (upk_id)random_below(seed, THINGS) : UPK_BLOCKER;
}

static float sixty_fourths(uint64_t *seed, int low, int high)
{
    return (float)low + (float)random_below(seed, 64 * (high - low)) / 64;
}

static void make_masks(sample *it, uint64_t *seed)
{
    uint8_t alpha[MASK_SIZE * MASK_SIZE];
    for (size_t i = 0; i < sizeof alpha; i++)
        alpha[i] = random_below(seed, 3) ? 255 : 0;
    upk_mask mask;
    assert_ok(upk_masks_create(NULL, &it->masks));
    assert_ok(upk_masks_add(
        it->masks, &(upk_mask_desc){alpha, MASK_SIZE, MASK_SIZE, .format = UPK_FORMAT_ALPHA},
        &mask));
}

static upk_geometry add_shape(sample *it, upk_geometry_desc desc)
{
    upk_geometry geometry;
    assert_ok(upk_scene_add_geometry(it->scene, &desc, &geometry));
    return geometry;
}

static void make_scene(sample *it, uint64_t *seed, upk_vec2 shift)
{
    static const float corners[] = {-1, -1, 0, 2, -1, 1, 0, 2, -1}, uvs[] = {0, 0, 1, 0, 0, 1};
    assert_ok(upk_scene_create(&(upk_scene_desc){it->masks}, &it->scene));
    const upk_geometry geometries[] = {
        add_shape(
            it, (upk_geometry_desc){UPK_GEOMETRY_TRIANGLES, corners, 0, 3, .uvs = uvs, .mask = 1}),
        add_shape(it, (upk_geometry_desc){UPK_GEOMETRY_LINES, corners, 0, 2, .width = 2}),
        add_shape(it, (upk_geometry_desc){UPK_GEOMETRY_POINTS, corners, 0, 3, .width = 3}),
        add_shape(it, (upk_geometry_desc){UPK_GEOMETRY_BOX, .half_size = {1, 0.5, 0.7}}),
        add_shape(it, (upk_geometry_desc){UPK_GEOMETRY_SPHERE, .radius = 0.9}),
        add_shape(
            it, (upk_geometry_desc){UPK_GEOMETRY_CAPSULE, .half_size = {0, 1, 0}, .radius = 0.4})};
    for (size_t i = 0; i < THINGS; i++) {
        upk_instance_desc desc = {geometries[i % COUNT_OF(geometries)], random_id(seed)};
        desc.position.x = shift.x + sixty_fourths(seed, -7, 7);
        desc.position.y = shift.y + sixty_fourths(seed, -5, 5);
        desc.position.z = sixty_fourths(seed, -4, 4);
        assert_ok(upk_scene_add_instances(it->scene, &desc, 1, NULL));
    }
    assert_ok(upk_scene_commit(it->scene));
}

static void make_sprites(sample *it, uint64_t *seed, upk_vec2 shift)
{
    assert_ok(upk_sprites_create(&(upk_sprites_desc){it->masks}, &it->list));
    assert_ok(upk_sprites_create(&(upk_sprites_desc){it->masks}, &it->indexed));
    for (int i = 0; i < THINGS; i++) {
        upk_sprite *sprite = &it->sprites[i];
        *sprite = (upk_sprite){random_id(seed), .mask = i % 2 == 0, .ellipse = i % 5 == 0};
        sprite->rect.x = (float)shift.x + sixty_fourths(seed, -5, 48);
        sprite->rect.y = (float)shift.y + sixty_fourths(seed, -5, 36);
        sprite->rect.width = sixty_fourths(seed, 1, 12);
        sprite->rect.height = sixty_fourths(seed, 1, 12);
        sprite->flips = (uint32_t)random_below(seed, 8);
        sprite->order = random_below(seed, 3);
        assert_ok(upk_sprites_add(it->list, sprite));
        assert_ok(upk_sprites_add(it->indexed, sprite));
    }
    assert_ok(upk_sprites_index(it->indexed));
}

static void make_grid(sample *it, uint64_t *seed, upk_tiling tiling, upk_vec2 shift)
{
    upk_grid_desc desc = {tiling, {8, 6}, shift, .side = tiling == UPK_TILING_HEXAGONAL ? 3 : 0};
    assert_ok(upk_grid_create(&desc, &it->grid));
    for (upk_id id = 1; id <= THINGS; id++) {
        upk_ivec2 cell;
        cell.x = random_below(seed, 10) - 1;
        cell.y = random_below(seed, 16) - 4;
        assert_ok(upk_grid_place(it->grid, &(upk_occupant){id, {cell.x, cell.y, 2, 1}}));
        if (id % 4 == 0)
            assert_ok(upk_grid_set_height(it->grid, cell, 0, sixty_fourths(seed, 0, 9)));
    }
}

static upk_status fetch_patch(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    (void)read, (void)wait;
    *patch = ((const sample *)user)->patch;
    return UPK_OK;
}

static void make_pixels(sample *it, uint64_t *seed)
{
    for (upk_fragment *fragment = it->fragments; fragment < it->fragments + FRAGMENTS; fragment++) {
        upk_id id = random_id(seed);
        *fragment =
            (upk_fragment){{(uint32_t)id, (uint32_t)(id >> 32)}, random_between(seed, 0, 1)};
        fragment->column = (uint16_t)random_below(seed, SAMPLE_WIDTH);
        fragment->row = (uint16_t)random_below(seed, SAMPLE_HEIGHT);
    }
    it->patch =
        (upk_patch){{0, 0, SAMPLE_WIDTH, SAMPLE_HEIGHT}, .fragments = it->fragments, FRAGMENTS};

    upk_result *landed;
    assert_ok(upk_result_create(NULL, &landed));
    assert_ok(upk_queue_create(&(upk_queue_desc){.reach = SAMPLE_WIDTH},
                               &(upk_backend){fetch_patch, .user = it, .through = true},
                               &it->queue));
    assert_ok(upk_queue_hover(it->queue, &(upk_query){.through = true}, NULL));
    assert_non_null(upk_queue_next_read(it->queue, &it->deep));
    assert_ok(upk_queue_wait(it->queue, landed));
    upk_result_destroy(landed);
}

sample *sample_create(uint64_t seed, upk_vec2 shift)
{
    sample *it = calloc(1, sizeof *it);
    if (!it)
        abort();
    it->to_eye = look_at((upk_vec3){1.1, 2.3, 14}, (upk_vec3){0});
    it->projection = perspective(50, 4.0 / 3, 1, 100, UPK_CLIP_GL, false);
    it->deep = (upk_view){SAMPLE_WIDTH,     SAMPLE_HEIGHT, .view_matrix = it->to_eye.m,
                          it->projection.m, UPK_CLIP_GL,   .origin = {shift.x, shift.y}};
    /* No pixel's centre lies on an edge, where rounding would decide. */
    it->flat = (upk_view){SAMPLE_WIDTH, SAMPLE_HEIGHT,
                          .origin = {shift.x + sqrt(0.02), shift.y + sqrt(0.3)}, .zoom = sqrt(1.7)};
    upk_tiling tiling = (upk_tiling)(seed % 4);
    make_masks(it, &seed);
    make_scene(it, &seed, shift);
    make_sprites(it, &seed, shift);
    make_grid(it, &seed, tiling, shift);
    make_pixels(it, &seed);
    return it;
}

void sample_destroy(sample *it)
{
    upk_queue_destroy(it->queue);
    upk_grid_destroy(it->grid);
    upk_sprites_destroy(it->indexed);
    upk_sprites_destroy(it->list);
    upk_scene_destroy(it->scene);
    upk_masks_destroy(it->masks);
    free(it);
}

const upk_masks *sample_masks(const sample *it)
{
    return it->masks;
}

static void get_sprite(void *user, size_t index, upk_sprite *sprite)
{
    *sprite = ((const sample *)user)->sprites[index];
}

upk_status sample_pick(const sample *it, method by, const upk_query *query, upk_result *result)
{
    upk_sprite_array array = {&it->sprites->rect, false,      THINGS,   sizeof *it->sprites,
                              get_sprite,         (void *)it, it->masks};
    switch (by) {
    case BY_SCENE:
        return upk_scene_pick(it->scene, &it->deep, query, result);
    case BY_LIST:
    case BY_INDEX:
        return upk_sprites_pick(by == BY_LIST ? it->list : it->indexed, &it->flat, query, result);
    case BY_ARRAY:
        return upk_sprite_array_pick(&array, &it->flat, query, result);
    case BY_OCCUPANTS:
        return upk_grid_pick(it->grid, &it->flat, query, result);
    case BY_CELLS:
        return upk_grid_pick_cells(it->grid, &it->flat, query, result);
    case BY_FRAGMENTS:
        return upk_patch_pick(&it->patch, &it->deep, query, result);
    default:
        return upk_queue_peek(it->queue, &it->deep, query, result);
    }
}

bool same_answer(const upk_result *a, const upk_result *b)
{
    bool same = upk_result_count(a) == upk_result_count(b) &&
                !upk_result_blocker(a) == !upk_result_blocker(b);
    for (size_t i = 0; same && i < upk_result_count(a); i++)
        same = upk_result_hit(a, i)->id == upk_result_hit(b, i)->id &&
               upk_result_hit(a, i)->offset == upk_result_hit(b, i)->offset;
    return same;
}
