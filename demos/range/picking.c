/* The part to copy. A game needs only one of the two methods. */
#include "picking.h"

#include "hills.h"

#include <underpick/cull.h>

#include "pick_fragment.glsl.h"

#define BEAM_RADIUS 0.45    /* metres */
#define USUAL_DISTANCE 13.0 /* of a target */

const char *const pick_method_names[PICK_METHODS] = {"ids", "rays"};
const char *const weapon_names[WEAPONS] = {"rifle", "beam"};

/* What both methods share */

upk_vec2 picking_crosshair(const upk_view *view)
{
    /* The centre of a pixel, so that a ray goes just where the GPU samples. */
    return (upk_vec2){(floor(view->width / 2.0) + 0.5) * view->window.x / view->width,
                      (floor(view->height / 2.0) + 0.5) * view->window.y / view->height};
}

double picking_beam_radius(const upk_view *view)
{
    return BEAM_RADIUS / USUAL_DISTANCE * view->projection[5] * view->window.y / 2;
}

/* The beam leaves out the ground too, which it would graze on its way to a target's feet. */
static upk_query shot_of(weapon_kind weapon)
{
    return (upk_query){
        .layers = weapon == WEAPON_BEAM ? LAYER_SOLID : ~0U, .ignore = ID_SHOOTER, .max_hits = 1};
}

static pick_answer read_answer(const upk_result *result, pick_method method, weapon_kind weapon)
{
    const upk_ending *ending = upk_result_ending(result);
    const upk_hit *hit = upk_result_hit(result, 0);
    if (!hit)
        hit = upk_result_blocker(result);
    return (pick_answer){method, weapon, ending->cause, hit ? *hit : (upk_hit){0}, ending->age};
}

/* CPU rays: a copy of the world, which answers at once */

/* The heights are borrowed from the vertices that are drawn. */
static upk_status add_hills(picking_state *picking, const shape_set *shapes)
{
    upk_heightfield field = {.heights = &shapes_vertices(shapes, SHAPE_HILLS)->position.y,
                             .columns = HILL_COLUMNS,
                             .rows = HILL_ROWS,
                             .stride = sizeof(shape_vertex),
                             .pitch = HILL_COLUMNS * sizeof(shape_vertex)};
    upk_geometry_desc desc = {UPK_GEOMETRY_HEIGHTFIELD, .heightfield = &field};
    return upk_scene_add_geometry(picking->scene, &desc, &picking->geometries[SHAPE_HILLS]);
}

static upk_status add_mesh(picking_state *picking, const shape_set *shapes, shape_kind shape,
                           upk_mask picket)
{
    const shape_mesh *mesh = &shapes->meshes[shape];
    upk_skin skin = {.bone_count = DANCER_BONES,
                     .influences = 2,
                     .joints_8 = shapes->vertices->joints,
                     .joint_stride = sizeof(shape_vertex),
                     .weights_8 = shapes->vertices->weights,
                     .weight_stride = sizeof(shape_vertex)};
    upk_geometry_desc desc = {.positions = shapes->vertices->position.raw,
                              .position_stride = sizeof(shape_vertex),
                              .vertex_count = MAX_VERTICES,
                              .indices_16 = &shapes->indices[mesh->first_index],
                              .index_count = (size_t)mesh->index_count,
                              .uvs = shapes->vertices->uv.raw,
                              .uv_stride = sizeof(shape_vertex),
                              .mask = shape == SHAPE_FENCE ? picket : 0,
                              .skin = shape == SHAPE_DANCER ? &skin : NULL};
    return upk_scene_add_geometry(picking->scene, &desc, &picking->geometries[shape]);
}

static upk_status add_geometry(picking_state *picking, const shape_set *shapes)
{
    upk_mask picket = 0;
    upk_mask_desc image = {shapes->picket, PICKET_WIDTH, PICKET_HEIGHT, .cutoff = 0.5F};
    upk_status status = upk_masks_add(picking->masks, &image, &picket);
    for (shape_kind shape = 0; shape < SHAPE_COUNT && !status; shape++)
        status = shape == SHAPE_HILLS ? add_hills(picking, shapes)
                                      : add_mesh(picking, shapes, shape, picket);
    return status;
}

/* The bones are borrowed, so the scene is never told that they have moved. With the sphere, only a
 * pick that comes near reads them. */
static upk_pose pose_of(const world_part *part)
{
    if (!part->bones)
        return (upk_pose){0};
    vec3s centre = DANCER_CENTRE;
    return (upk_pose){part->bones->raw[0], .centre = {centre.x, centre.y, centre.z},
                      .radius = DANCER_REACH};
}

static upk_status create_scene(picking_state *picking, const world_state *world)
{
    upk_status status = upk_masks_create(NULL, &picking->masks);
    if (!status)
        status = upk_scene_create(&(upk_scene_desc){picking->masks}, &picking->scene);
    if (!status)
        status = add_geometry(picking, &world->shapes);
    for (uint32_t i = 0; i < world->count && !status; i++) {
        const world_part *part = &world->parts[i];
        upk_instance_desc desc = {picking->geometries[part->shape], part->id, part->layer,
                                  part->transform.raw[0], .pose = pose_of(part)};
        status = upk_scene_add_instances(picking->scene, &desc, 1, &picking->instances[i]);
    }
    return status;
}

/* The transforms are read straight from the game's own array. */
static upk_status follow_world(picking_state *picking, const world_state *world)
{
    upk_move move = {picking->instances + world->first_moving, world->count - world->first_moving,
                     .transforms = world->parts[world->first_moving].transform.raw[0],
                     .transform_stride = sizeof(world_part)};
    upk_status status = upk_scene_move_instances(picking->scene, &move);
    return status ? status : upk_scene_commit(picking->scene);
}

static pick_answer cast(picking_state *picking, upk_ray ray, weapon_kind weapon)
{
    upk_query query = shot_of(weapon);
    query.shape = UPK_SHAPE_RAY;
    query.ray = ray;
    query.radius = weapon == WEAPON_BEAM ? BEAM_RADIUS : 0;
    upk_scene_pick(picking->scene, NULL, &query, picking->result);
    return read_answer(picking->result, PICK_RAYS, weapon);
}

static void cast_rays(picking_state *picking, const upk_view *view, vec3s eye)
{
    upk_ray ray;
    upk_status status = follow_world(picking, picking->renderer->world);
    if (!status)
        status = upk_view_ray(view, picking_crosshair(view), &ray);
    if (status) {
        picking->sight = (pick_answer){PICK_RAYS, .status = status};
        return;
    }
    ray.origin = (upk_vec3){eye.x, eye.y, eye.z}; /* not the near plane, so distances agree */
    picking->sight = cast(picking, ray, WEAPON_RIFLE);
    for (weapon_kind weapon = 0; weapon < WEAPONS; weapon++) {
        if (picking->pulled[weapon])
            picking->answers[picking->answer_count++] = cast(picking, ray, weapon);
        picking->pulled[weapon] = false;
    }
}

/* GPU ids: a small pass at the crosshair, which answers a frame or so later */

static upk_query point_of(const upk_view *view, weapon_kind weapon)
{
    upk_query query = shot_of(weapon);
    query.at = picking_crosshair(view);
    query.radius = weapon == WEAPON_BEAM ? picking_beam_radius(view) : 0;
    return query;
}

/* Requests end in order. A shot still lands if the method has changed since. */
static void collect_ids(picking_state *picking)
{
    while (upk_queue_poll(upk_gl_queue(picking->gl), picking->result) == UPK_OK) {
        const upk_ending *ending = upk_result_ending(picking->result);
        if (!ending->hover)
            picking->answers[picking->answer_count++] = read_answer(
                picking->result, PICK_IDS, picking->flying[picking->landed++ % UPK_MAX_RING]);
        else if (ending->outcome != UPK_OUTCOME_SUPERSEDED)
            picking->sight = read_answer(picking->result, PICK_IDS, WEAPON_RIFLE);
    }
}

/* A shot that meets a full ring keeps its trigger pulled for the next frame. */
static void request_ids(picking_state *picking, const upk_view *view)
{
    upk_queue *queue = upk_gl_queue(picking->gl);
    upk_query query = point_of(view, WEAPON_RIFLE);
    upk_status status = upk_queue_hover(queue, &query, NULL);
    for (weapon_kind weapon = 0; weapon < WEAPONS && !status; weapon++) {
        if (!picking->pulled[weapon])
            continue;
        query = point_of(view, weapon);
        status = upk_queue_request(queue, &query, NULL);
        if (!status) {
            picking->flying[picking->fired++ % UPK_MAX_RING] = weapon;
            picking->pulled[weapon] = false;
        }
    }
    if (status && status != UPK_BUSY)
        picking->sight = (pick_answer){PICK_IDS, .status = status};
}

/* The ids are of this frame's pose, so a late answer is still what the player saw when firing. */
static void draw_small_passes(picking_state *picking, const upk_view *view)
{
    const world_state *world = picking->renderer->world;
    for (const upk_gl_pass *pass; (pass = upk_gl_next_pass(picking->gl, view));) {
        uint32_t kept[MAX_PARTS];
        size_t count = upk_cull_spheres(&pass->frustum, world->parts->sphere.raw, world->count,
                                        sizeof(world_part), kept);
        scene_use_program(picking->renderer, &picking->program, view);
        for (size_t i = 0; i < count; i++) {
            const world_part *part = &world->parts[kept[i]];
            if (part->layer & pass->query->layers && part->id != pass->query->ignore)
                scene_draw_part(picking->renderer, &picking->program, part);
        }
    }
}

/* The frame */

upk_status picking_create(picking_state *picking, const scene_renderer *renderer,
                          upk_gl_loader loader)
{
    picking->renderer = renderer;
    upk_status status = upk_result_create(NULL, &picking->result);
    if (!status)
        status = create_scene(picking, renderer->world);
    if (!status)
        status = upk_gl_create(&(upk_gl_desc){loader, UPK_GL_PASS, .filters = true}, &picking->gl);
    if (status)
        return status;
    picking->program = scene_create_program(upk_gl_glsl(picking->gl), pick_fragment_glsl);
    return picking->program.name ? UPK_OK : UPK_SHADER_FAILED;
}

void picking_destroy(picking_state *picking)
{
    glDeleteProgram(picking->program.name);
    upk_gl_destroy(picking->gl);
    upk_scene_destroy(picking->scene);
    upk_masks_destroy(picking->masks);
    upk_result_destroy(picking->result);
}

upk_status picking_reshape_hills(picking_state *picking, upk_irect region)
{
    return upk_scene_refit_region(picking->scene, picking->geometries[SHAPE_HILLS], region);
}

void picking_fire(picking_state *picking, weapon_kind weapon)
{
    picking->pulled[weapon] = true;
}

void picking_update(picking_state *picking, const upk_view *view, vec3s eye)
{
    picking->answer_count = 0;
    collect_ids(picking);
    if (picking->method == PICK_RAYS)
        cast_rays(picking, view, eye);
    else
        request_ids(picking, view);
    draw_small_passes(picking, view);
}
