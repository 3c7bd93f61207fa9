#include "tests/scene/worlds.h"

void start_again(void)
{
    upk_scene_destroy(scene);
    assert_ok(upk_scene_create(&(upk_scene_desc){.allocator = ledger_allocator(&books)}, &scene));
}

upk_view view_from(upk_vec3 eye, upk_vec3 target)
{
    static matrix to_eye, projection;
    to_eye =
        look_at((upk_vec3){0}, (upk_vec3){target.x - eye.x, target.y - eye.y, target.z - eye.z});
    projection = perspective(60, 16.0 / 9, 0.01, INFINITY, UPK_CLIP_GL, false);
    return (upk_view){640, 360, .view_matrix = to_eye.m, projection.m, UPK_CLIP_GL, .origin = eye};
}

enum {
    MOST_CORNERS = 3 * 130000
};

soup start_soup(void)
{
    static float corners[MOST_CORNERS][3];
    return (soup){corners};
}

void soup_add(soup *it, upk_vec3 a, upk_vec3 b, upk_vec3 c)
{
    assert_true(it->count + 3 <= MOST_CORNERS);
    const upk_vec3 corners[3] = {a, b, c};
    for (int i = 0; i < 3; i++)
        memcpy(it->corners[it->count++],
               (float[]){(float)corners[i].x, (float)corners[i].y, (float)corners[i].z},
               sizeof *it->corners);
}

static upk_vec3 on_ball(upk_vec3 centre, int rings, int ring, int sector)
{
    double down = acos(-1) * ring / rings, round = acos(-1) * (sector % (2 * rings)) / rings;
    return (upk_vec3){centre.x + sin(down) * cos(round), centre.y + cos(down),
                      centre.z + sin(down) * sin(round)};
}

void soup_add_ball(soup *it, upk_vec3 centre, int rings)
{
    for (int ring = 0; ring < rings; ring++) {
        for (int sector = 0; sector < 2 * rings; sector++) {
            upk_vec3 next = on_ball(centre, rings, ring, sector + 1),
                     below = on_ball(centre, rings, ring + 1, sector);
            soup_add(it, on_ball(centre, rings, ring, sector), next, below);
            soup_add(it, next, on_ball(centre, rings, ring + 1, sector + 1), below);
        }
    }
}

static const uint16_t cube_indices[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                          2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

static upk_vec3 corner_of_box(upk_vec3 centre, upk_vec3 size, int corner)
{
    return (upk_vec3){centre.x + size.x * ((corner & 1) - 0.5),
                      centre.y + size.y * ((corner >> 1 & 1) - 0.5),
                      centre.z + size.z * ((corner >> 2) - 0.5)};
}

void soup_add_box(soup *it, upk_vec3 centre, upk_vec3 size)
{
    for (const uint16_t *face = cube_indices; face < cube_indices + 36; face += 3)
        soup_add(it, corner_of_box(centre, size, face[0]), corner_of_box(centre, size, face[1]),
                 corner_of_box(centre, size, face[2]));
}

upk_geometry add_soup(soup it)
{
    return add_geometry((upk_geometry_desc){.positions = it.corners[0], .vertex_count = it.count});
}

upk_geometry add_cube(void)
{
    static float corners[8][3];
    for (int i = 0; i < 24; i++)
        corners[i / 3][i % 3] = i / 3 >> i % 3 & 1 ? 0.5F : -0.5F;
    return add_geometry((upk_geometry_desc){
        .positions = corners[0], .vertex_count = 8, .indices_16 = cube_indices, .index_count = 36});
}

upk_instance put(upk_geometry geometry, upk_id id, upk_vec3 size, upk_vec3 position)
{
    matrix transform = scaling((float)size.x, (float)size.y, (float)size.z);
    upk_instance instance;
    assert_ok(upk_scene_add_instances(
        scene, &(upk_instance_desc){geometry, id, 0, transform.m, position}, 1, &instance));
    return instance;
}

upk_vec3 place_in_town(uint64_t *seed, upk_vec3 corner, double span)
{
    corner.x += span * random_between(seed, 0, 1);
    corner.y += span * random_between(seed, 0, 0.01F);
    corner.z += span * random_between(seed, 0, 1);
    return corner;
}

void put_town(upk_geometry cube, int count, double size, upk_vec3 corner, double span,
              upk_instance *handles)
{
    uint64_t seed = 1;
    for (int i = 0; i < count; i++) {
        upk_instance instance = put(cube, (upk_id)i + 1, (upk_vec3){size, size, size},
                                    place_in_town(&seed, corner, span));
        if (handles)
            handles[i] = instance;
    }
}

upk_view view_of_town(upk_vec3 corner, double span)
{
    return view_from((upk_vec3){corner.x + span / 2, corner.y + span / 6, corner.z + span * 0.8},
                     (upk_vec3){corner.x + span / 2, corner.y, corner.z + span / 2});
}
