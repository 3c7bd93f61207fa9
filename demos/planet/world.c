#include "world.h"

#include "common/random.h"

vec3s thing_point(const world_thing *thing, float share)
{
    return glms_vec3_muladds(thing->up, share * model_infos[thing->model].height, thing->base);
}

const world_thing *world_find(const world_state *world, upk_id id)
{
    uint32_t model = upk_id_model(id), instance = upk_id_instance(id);
    if (model >= MODEL_COUNT || instance >= world->groups[model].count)
        return NULL;
    return &world->groups[model].things[instance];
}

uint32_t world_count_buildings(const world_state *world)
{
    uint32_t count = 0;
    for (int model = 0; model < MODEL_BUILDINGS; model++)
        count += world->groups[model].count;
    return count;
}

world_thing world_plan(const world_state *world, model_kind model, vec3s position, vec3s normal)
{
    /* Any side will do that does not jump as the normal changes a little. */
    vec3s north = fabsf(position.y) < 0.95F * PLANET_RADIUS ? GLMS_YUP : GLMS_XUP;
    world_thing plan = {position, glms_vec3_crossn(north, normal), normal, .model = model,
                        .instance = world->groups[model].count};
    color_unpack(model_infos[model].paints[plan.instance % MODEL_PAINTS], plan.paint);
    return plan;
}

world_thing world_plan_move(const world_state *world, const world_thing *thing, vec3s position,
                            vec3s normal)
{
    world_thing moved = *thing;
    moved.base = position;
    moved.side = world_plan(world, thing->model, position, normal).side;
    moved.up = glms_vec3_scale(normal, glms_vec3_norm(thing->up));
    return moved;
}

const char *world_check_plan(const world_state *world, const world_thing *plan)
{
    if (plan->instance == MAX_INSTANCES)
        return "too many of these";
    if (glms_vec3_norm(plan->base) < PLANET_RADIUS + 0.02F)
        return "in the sea";
    if (glms_dot(glms_normalize(plan->up), glms_normalize(plan->base)) < 0.85F)
        return "too steep";
    for (const world_group *group = world->groups; group < world->groups + MODEL_GROUND; group++)
        for (uint32_t i = 0; i < group->count; i++)
            if (glms_vec3_distance2(group->things[i].base, plan->base) < 0.9F &&
                thing_id(&group->things[i]) != thing_id(plan))
                return "no room";
    return NULL;
}

static void store(world_state *world, const world_thing *thing, vec3s center, float radius)
{
    world_group *group = &world->groups[thing->model];
    group->things[thing->instance] = *thing;
    group->spheres[thing->instance] = glms_vec4(center, radius);
    group->count += thing->instance == group->count;
}

void world_build(world_state *world, const world_thing *plan)
{
    const model_info *info = &model_infos[plan->model];
    vec3s foot = glms_vec3_muladds(plan->up, -MODEL_FOOTING, plan->base);
    vec3s top = thing_point(plan, 1);
    store(world, plan, glms_vec3_center(foot, top),
          hypotf(glms_vec3_distance(foot, top) / 2, info->radius));
}

/* MODEL_GROUND leaves the cell empty. */
static model_kind choose_model(const terrain_cell *cell, uint64_t *seed)
{
    float chance = random_between(seed, 0, 1);
    if (cell->use == LAND_FOREST)
        return chance < 0.55F ? MODEL_PINE : MODEL_GROUND;
    if (cell->use != LAND_PLOT || chance > 0.35F + 1.3F * cell->downtown)
        return MODEL_GROUND;
    if (chance < 0.025F)
        return MODEL_DOME;
    float density = cell->downtown + random_between(seed, -0.25F, 0.25F);
    if (density > 0.85F && chance < 0.4F)
        return MODEL_TOWER;
    if (density > 0.62F)
        return MODEL_FLATS;
    return chance < 0.06F ? MODEL_FACTORY : MODEL_HOUSE;
}

static void settle(world_state *world, const terrain_cell *cell, uint64_t *seed)
{
    model_kind model = choose_model(cell, seed);
    if (model == MODEL_GROUND)
        return;
    vec3s base = cell->center;
    if (model == MODEL_PINE)
        base = glms_vec3_lerp(base, cell->corners[random_below(seed, 4)],
                              random_between(seed, 0, 0.6F));
    world_thing plan = world_plan(world, model, base, glms_normalize(base));
    vec3s street = glms_vec3_sub(cell->corners[random_below(seed, 2) ? 1 : 3], cell->corners[0]);
    plan.side = glms_vec3_crossn(street, plan.up);
    plan.up = glms_vec3_scale(plan.up, random_between(seed, 0.75F, 1.3F));
    color_unpack(model_infos[model].paints[random_below(seed, MODEL_PAINTS)], plan.paint);
    world_build(world, &plan);
}

static void generate_tile(world_state *world, mesh_data *mesh, int tile, uint64_t *seed)
{
    uint32_t first = mesh->index_count;
    vec3s least = glms_vec3_broadcast(FLT_MAX), greatest = glms_vec3_broadcast(-FLT_MAX);
    for (int i = 0; i < TILE_CELLS; i++) {
        terrain_cell cell = terrain_survey(tile * TILE_CELLS + i);
        terrain_add_cell(mesh, &cell, seed);
        settle(world, &cell, seed);
        for (int corner = 0; corner < 4; corner++) {
            least = glms_vec3_minv(least, cell.corners[corner]);
            greatest = glms_vec3_maxv(greatest, cell.corners[corner]);
        }
    }
    world->tiles[tile] = (mesh_range){first, mesh->index_count - first};
    world_thing ground = {
        .side = GLMS_XUP, .up = GLMS_YUP, .model = MODEL_GROUND, .instance = (uint32_t)tile};
    store(world, &ground, glms_vec3_center(least, greatest),
          glms_vec3_distance(least, greatest) / 2);
}

void world_generate(world_state *world, mesh_data *mesh)
{
    for (model_kind model = 0; model < MODEL_GROUND; model++)
        world->models[model] = model_build(mesh, model);
    uint64_t seed = 1;
    for (int tile = 0; tile < TILE_COUNT; tile++)
        generate_tile(world, mesh, tile, &seed);
}
