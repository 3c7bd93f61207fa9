/* Views, culling, masks, sprites, grids, scenes and merging. */
#include <underpick/underpick.h>

#include "declarations.h"
#include "holds.h"

#include <math.h>
#include <string.h>

/* 90 degrees, from 1 to 101. */
static const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.02F, -1, 0, 0, -2.02F, 0};
static const upk_view camera = {.width = 200,
                                .height = 200,
                                .window = {100, 100},
                                .viewport = {0, 0, 200, 200},
                                .projection = projection,
                                .clip = UPK_CLIP_GL,
                                .origin = {0, 0, 5}};
static const upk_view flat = {.width = 100, .height = 100, .zoom = 1};
static upk_result *result;

static void use_views(void)
{
    upk_ray ray;
    upk_vec2 at;
    upk_frustum frustum;
    uint32_t kept[2];
    OK(upk_view_ray(&camera, (upk_vec2){50, 50}, &ray));
    HOLDS(fabs(ray.origin.z - 4) < 1e-5 && fabs(ray.direction.z + 1) < 1e-9 &&
          fabs(ray.range - 100) < 0.01);
    OK(upk_view_project(&camera, (upk_vec3){5, 5, 0}, &at));
    HOLDS(fabs(at.x - 100) < 1e-9 && fabs(at.y) < 1e-9);
    OK(upk_view_frustum(&camera, (upk_irect){100, 100, 1, 1}, &frustum));
    HOLDS(upk_cull_spheres(&frustum, (const float[]){9, 0, -5, 1, 0, 0, -5, 1}, 2, 0, kept) == 1 &&
          kept[0] == 1);
    HOLDS(upk_cull_boxes(&frustum, (const float[]){-1, -1, -6, 1, 1, -5}, 1, 0, kept) == 1);
    HOLDS(upk_id_model(upk_id_pair(3, 4)) == 3 && upk_id_instance(upk_id_pair(3, 4)) == 4);
    HOLDS(upk_id_pair(0, 0) == 1 && upk_version() >= 1000000 && UPK_VERSION >= 1000000);
    HOLDS(strlen(upk_status_text(UPK_NO_MEMORY)) > 0);
}

/* masks.blob was saved from the set that this makes. */
static upk_masks *use_masks(void)
{
    const uint8_t alphas[] = {0, 255, 200, 255, 0, 0};
    upk_masks *masks, *loaded;
    upk_mask mask;
    OK(upk_masks_create(NULL, &masks));
    OK(upk_masks_add(masks,
                     &(upk_mask_desc){.pixels = alphas,
                                      .width = 3,
                                      .height = 2,
                                      .pitch = 3,
                                      .format = UPK_FORMAT_ALPHA,
                                      .cutoff = 0.9F,
                                      .frame = {0, 0, 3, 2},
                                      .trim = {1, 0, 4, 2}},
                     &mask));
    uint8_t blob[256];
    size_t size;
    OK(upk_masks_save(masks, blob, sizeof blob, &size));
    HOLDS(mask == 1 && size > 0);

    FILE *file = fopen("masks.blob", "rb");
    HOLDS(file);
    size = fread(blob, 1, sizeof blob, file);
    fclose(file);
    OK(upk_masks_load(NULL, blob, size, &loaded));
    int width, height;
    OK(upk_masks_size(loaded, 1, &width, &height));
    HOLDS(upk_masks_count(loaded) == 1 && width == 4 && height == 2);
    for (int i = 0; i < 8; i++)
        HOLDS(upk_masks_test(loaded, 1, i % 4, i / 4) == (i == 2 || i == 5));
    upk_masks_destroy(masks);
    return loaded;
}

static void get_sprite(void *user, size_t index, upk_sprite *sprite)
{
    sprite->id = ((const upk_id *)user)[index];
}

static void use_sprites(const upk_masks *masks)
{
    upk_sprites *sprites;
    upk_query query = {.at = {15, 5}};
    OK(upk_sprites_create(&(upk_sprites_desc){masks}, &sprites));
    OK(upk_sprites_watch(sprites, &flat, &query));
    OK(upk_sprites_add(
        sprites, &(upk_sprite){
                     .id = 1, .rect = {0, 0, 40, 20}, .mask = 1, .flips = UPK_FLIP_X, .order = 1}));
    OK(upk_sprites_add(
        sprites, &(upk_sprite){.id = 2, .rect = {0, 0, 40, 20}, .ellipse = true, .layers = 2}));
    OK(upk_sprites_pick(sprites, &flat, &query, result));
    HOLDS(best(result) == 1);
    upk_sprites_clear(sprites);
    OK(upk_sprites_add(sprites, &(upk_sprite){.id = UPK_BLOCKER,
                                              .rect = {0, 0, 1, 1},
                                              .transform = (const float[]){20, 0, 0, 20, 0, 0}}));
    OK(upk_sprites_index(sprites));
    OK(upk_sprites_pick(sprites, &flat, &query, result));
    HOLDS(best(result) == UPK_NONE && upk_result_blocker(result));
    upk_rect beside = {(float)query.at.x - 9, (float)query.at.y - 9, 9, 9};
    OK(upk_sprites_add(
        sprites, &(upk_sprite){.id = 3, .rect = beside, .degrees = 180, .pivot = {4.5, 4.5}}));
    OK(upk_sprites_pick(sprites, &flat, &query, result));
    HOLDS(upk_result_id(result) == 3);
    upk_sprites_destroy(sprites);

    upk_id ids[] = {7, 8};
    const int bounds[] = {0, 0, 50, 50, 10, 0, 9, 9};
    query.through = true;
    OK(upk_sprite_array_pick(
        &(upk_sprite_array){
            .bounds = bounds, .integers = true, .count = 2, .get = get_sprite, .user = ids},
        &flat, &query, result));
    HOLDS(best(result) == 8 && upk_result_hit(result, 1)->id == 7);
}

static void use_grids(void)
{
    upk_grid *grid;
    upk_ivec2 cell;
    upk_vec2 corners[UPK_MAX_CORNERS];
    upk_result *behind;
    upk_query query = {.at = {15, 22}, .through = true};
    OK(upk_grid_create(&(upk_grid_desc){.tiling = UPK_TILING_ORTHOGONAL,
                                        .cell_size = {10, 10},
                                        .cells = {0, 0, 9, 9}},
                       &grid));
    OK(upk_grid_set_height(grid, (upk_ivec2){5, 5}, 0, 3));
    HOLDS(upk_grid_outline(grid, (upk_ivec2){5, 5}, corners) == 4 && corners[0].x == 50 &&
          corners[0].y == 47);
    OK(upk_grid_cell_at(grid, query.at, &cell));
    OK(upk_grid_place(grid, &(upk_occupant){9, {cell.x, cell.y, 1, 1}}));
    OK(upk_result_create(NULL, &behind));
    OK(upk_grid_pick(grid, &flat, &query, behind));
    OK(upk_grid_pick_cells(grid, &flat, &query, result));
    HOLDS(upk_result_hit(result, 0)->cell.x == 1 && upk_result_hit(result, 0)->cell.y == 2);
    OK(upk_result_merge(result, &query, behind));
    HOLDS(upk_result_count(result) == 2 && upk_result_hit(result, 1)->id == 9);
    OK(upk_grid_remove(grid, 9));
    upk_result_destroy(behind);
    upk_grid_destroy(grid);
}

static void use_scenes(void)
{
    static const float corners[] = {0, 0, 0, 4, 0, 0, 0, 4, 0};
    static const uint32_t indices[] = {0, 1, 2};
    upk_scene *scene;
    upk_geometry mesh, ball;
    upk_instance instances[2];
    OK(upk_scene_create(NULL, &scene));
    OK(upk_scene_add_geometry(scene,
                              &(upk_geometry_desc){.positions = corners,
                                                   .vertex_count = 3,
                                                   .indices = indices,
                                                   .index_count = 3,
                                                   .cull_back_faces = true},
                              &mesh));
    OK(upk_scene_add_geometry(scene, &(upk_geometry_desc){.type = UPK_GEOMETRY_SPHERE, .radius = 1},
                              &ball));
    OK(upk_scene_add_instances(
        scene,
        (const upk_instance_desc[]){{.geometry = mesh, .id = 1}, {.geometry = ball, .id = 2}}, 2,
        instances));
    OK(upk_scene_move_instances(
        scene,
        &(upk_move){.instances = &instances[1], .count = 1, .positions = &(upk_vec3){0, 0, -9}}));
    OK(upk_scene_set_id(scene, instances[1], 3));
    OK(upk_scene_set_layers(scene, instances[1], 0));
    OK(upk_scene_refit(scene, mesh, corners));
    OK(upk_scene_commit(scene));

    upk_query query = {.at = {51, 49}, .radius = 3, .max_hits = 1};
    upk_snap snap;
    OK(upk_scene_pick(scene, &camera, &query, result));
    const upk_hit *hit = upk_result_hit(result, 0);
    HOLDS(hit->id == 1 && hit->instance == instances[0] && hit->pixel.x == 102 &&
          hit->primitive == 0 && hit->offset == 0);
    HOLDS(hit->exact & UPK_FIELD_NORMAL && hit->normal.z == 1 && hit->barycentric.x > 0 &&
          fabs(hit->position.z) < 1e-9);
    OK(upk_scene_snap(scene, &camera, &query, hit, &snap));
    HOLDS(snap.vertex_count == 1 && snap.vertices[0] == 0 && snap.position.x == 0 &&
          snap.offset < 2);

    upk_hit first;
    OK(upk_scene_set_clip_planes(scene, &(upk_clip_plane){.at = {0, 0, -1}, .normal = {0, 0, -1}},
                                 1));
    OK(upk_scene_index(scene));
    OK(upk_scene_cast(scene, NULL,
                      &(upk_ray){.origin = {0, 0, 1}, .direction = {0, 0, -1}, .range = 20}, 1,
                      &first, result));
    HOLDS(first.id == 3 && fabs(first.distance - 9) < 1e-9);
    OK(upk_scene_remove_instances(scene, instances, 2));
    OK(upk_scene_remove_geometry(scene, mesh));
    upk_scene_destroy(scene);
}

int main(void)
{
    OK(upk_result_create(NULL, &result));
    use_views();
    upk_masks *masks = use_masks();
    use_sprites(masks);
    upk_masks_destroy(masks);
    use_grids();
    use_scenes();
    upk_result_destroy(result);
    return 0;
}
