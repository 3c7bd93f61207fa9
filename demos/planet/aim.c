#include "aim.h"

#include <stdio.h>

static upk_vec2 project(const orbit_camera *camera, vec3s position)
{
    upk_vec2 window = camera->view.window;
    vec3s at = glms_project(position, glms_mat4_mul(camera->projection, camera->view_matrix),
                            (vec4s){{0, 0, (float)window.x, (float)window.y}});
    return (upk_vec2){at.x, window.y - at.y};
}

/* True if the line from the target to the eye clears the hills and every other thing's bounds. */
static bool in_plain_sight(const world_state *world, vec3s to_eye, const aim_target *target)
{
    for (int step = 2; step < 60; step++) {
        vec3s at = glms_vec3_muladds(to_eye, 0.5F * (float)step, target->position);
        if (glms_vec3_norm(at) < PLANET_RADIUS + terrain_height(at) + 0.2F)
            return false;
    }
    for (const world_group *group = world->groups; group < world->groups + MODEL_GROUND; group++) {
        for (uint32_t i = 0; i < group->count; i++) {
            vec3s offset = glms_vec3_sub(glms_vec3(group->spheres[i]), target->position);
            vec3s nearest = glms_vec3_scale(to_eye, fmaxf(glms_dot(offset, to_eye), 0));
            if (glms_vec3_distance(offset, nearest) < group->spheres[i].w + 0.1F &&
                thing_id(&group->things[i]) != target->id)
                return false;
        }
    }
    return true;
}

typedef struct aim_search {
    const world_state *world;
    const orbit_camera *camera;
    upk_vec2 near;
    land_use use; /* of the ground that is looked for */
    aim_target best;
} aim_search;

static double miss(const aim_search *search, upk_vec2 at)
{
    return hypot(at.x - search->near.x, at.y - search->near.y);
}

static bool improves(const aim_search *search, const aim_target *target)
{
    upk_vec2 at = target->at, window = search->camera->view.window;
    vec3s to_eye = glms_quat_rotatev(glms_quat_conjugate(search->camera->turn), GLMS_ZUP);
    return at.x > 0 && at.x < window.x && at.y > 0 && at.y < window.y &&
           glms_dot(target->position, to_eye) > 0 &&
           (!search->best.id || miss(search, at) < miss(search, search->best.at)) &&
           in_plain_sight(search->world, to_eye, target);
}

aim_target aim_at_thing(const orbit_camera *camera, const world_thing *thing)
{
    /* Every model is solid around this point. */
    vec3s inside = thing_point(thing, thing->model == MODEL_FACTORY ? 0.2F : 0.6F);
    return (aim_target){thing_id(thing), project(camera, inside), inside};
}

aim_target aim_at_building(const world_state *world, const orbit_camera *camera, model_kind model,
                           upk_vec2 near)
{
    aim_search search = {world, camera, near};
    for (uint32_t i = 0; i < world->groups[model].count; i++) {
        aim_target target = aim_at_thing(camera, &world->groups[model].things[i]);
        if (improves(&search, &target))
            search.best = target;
    }
    return search.best;
}

/* The middle of the cell's first triangle, so that the pixels around it share its plane. */
static void try_cell(aim_search *search, int number)
{
    terrain_cell cell = terrain_survey(number);
    const vec3s *at = cell.corners;
    vec3s middle = glms_vec3_lerp(cell.center, at[1], 1 / 3.0F);
    aim_target target = {
        upk_id_pair(MODEL_GROUND, (uint32_t)(number / TILE_CELLS)), project(search->camera, middle),
        middle, glms_vec3_crossn(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]))};
    world_thing plan = world_plan(search->world, MODEL_HOUSE, middle, target.normal);
    bool gentle = glms_dot(target.normal, glms_normalize(middle)) > 0.9F;
    if (cell.use != search->use || !gentle || !improves(search, &target))
        return;
    bool deep = terrain_height(middle) < -0.3F;
    if (cell.use == LAND_SEA ? deep : !world_check_plan(search->world, &plan))
        search->best = target;
}

static aim_target aim_at_ground(aim_search search)
{
    for (int tile = 0; tile < TILE_COUNT; tile++) {
        vec3s center = glms_vec3(search.world->groups[MODEL_GROUND].spheres[tile]);
        if (miss(&search, project(search.camera, center)) > search.camera->view.window.y / 3)
            continue;
        for (int i = 0; i < TILE_CELLS; i++)
            try_cell(&search, tile * TILE_CELLS + i);
    }
    return search.best;
}

aim_target aim_at_free_ground(const world_state *world, const orbit_camera *camera, upk_vec2 near)
{
    return aim_at_ground((aim_search){world, camera, near, LAND_WILD});
}

static void list_target(const app_frame *frame, const char *kind, aim_target target)
{
    if (!target.id)
        return;
    char name[64];
    snprintf(name, sizeof name, "model=%s instance=%u", model_infos[upk_id_model(target.id)].name,
             upk_id_instance(target.id));
    app_list(frame, kind, (app_box){target.at.x, target.at.y}, name);
}

void aim_list_targets(const world_state *world, const orbit_camera *camera, const app_frame *frame)
{
    upk_vec2 window = frame->window, middle = {0.6 * window.x, 0.45 * window.y};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            upk_vec2 near = {window.x * (column + 1) / 4, window.y * (row + 1) / 4};
            list_target(frame, "building", aim_at_building(world, camera, MODEL_FLATS, near));
        }
    }
    for (int column = 0; column < 3; column++) {
        upk_vec2 top = {window.x * (2 * column + 1) / 6, 0};
        list_target(frame, "building", aim_at_building(world, camera, MODEL_TOWER, top));
    }
    list_target(frame, "meadow", aim_at_free_ground(world, camera, middle));
    list_target(frame, "sea", aim_at_ground((aim_search){world, camera, middle, LAND_SEA}));
}
