#include "world.h"

#include "hills.h"
#include "scenery.h"

#include "common/random.h"

#include <stdio.h>
#include <string.h>

#define STEEL 0x39425AU
#define PALE 0xF3EFE6U
#define GLOW 0xFF000000U
#define SECONDS_DOWN 3.0F
#define DANCERS_IN_A_ROW 12

/* Each goes to and fro along x. */
static const struct {
    vec3s middle;
    float reach, pace, phase;
    uint32_t color;
} paths[FIRST_DANCER] = {
    {{{0, 0, -11}}, 4, 0.4F, 0, 0xF0432EU},        {{{-5, 0, -13}}, 4, -0.5F, -0.2F, 0x1FB5C9U},
    {{{5, 0, -9}}, 3, 0.55F, -0.6F, 0xFFB41FU},    {{{0, 0, -17}}, 9, 0.2F, 3.45F, 0x9B6BF2U},
    {{{1, 4.4F, -13}}, 5, 0.6F, -0.1F, 0xF0432EU}, {{{-5, 5.6F, -16}}, 4, 0.8F, 4, 0xFFB41FU},
    {{{8, 6.4F, -19}}, 5, -0.5F, 0.4F, 0x1FB5C9U}};

world_part *world_add(const world_builder *builder, shape_kind shape, vec3s at, vec3s half_size,
                      uint32_t color)
{
    mat4s transform = glms_scale(glms_translate(builder->frame, at), half_size);
    world_part *part = &builder->world->parts[builder->world->count++];
    *part =
        (world_part){transform,   glms_vec4(glms_vec3(transform.col[3]), glms_vec3_norm(half_size)),
                     builder->id, builder->layer,
                     shape,       color};
    return part;
}

/* A builder for what hangs from a hinge along x. */
static world_builder hinged(const world_builder *from, vec3s at, float angle)
{
    world_builder builder = *from;
    builder.frame = glms_rotate_x(glms_translate(from->frame, at), angle);
    return builder;
}

static void add_limbs(const world_builder *body, float side, float swing, uint32_t color)
{
    world_builder leg = hinged(body, XYZ(0.22 * side, 1.15, 0), swing * side);
    world_add(&leg, SHAPE_BOX, XYZ(0, -0.5, 0), XYZ(0.13, 0.5, 0.14), STEEL);
    world_add(&leg, SHAPE_BOX, XYZ(0, -1.02, 0.07), XYZ(0.17, 0.13, 0.26), color);
    world_builder arm = hinged(body, XYZ(0.62 * side, 1.9, 0), -swing * side);
    world_add(&arm, SHAPE_BALL, XYZ(0, 0, 0), XYZ(0.2, 0.2, 0.2), PALE);
    world_add(&arm, SHAPE_BOX, XYZ(0, -0.42, 0), XYZ(0.09, 0.36, 0.1), STEEL);
    world_add(&arm, SHAPE_BALL, XYZ(0, -0.82, 0), XYZ(0.15, 0.15, 0.15), color);
}

static void add_robot(world_builder body, float stride, uint32_t color)
{
    world_add(&body, SHAPE_BOX, XYZ(0, 1.62, 0), XYZ(0.48, 0.45, 0.26), color);
    world_builder chest = hinged(&body, XYZ(0, 1.64, 0.26), GLM_PI_2f);
    world_add(&chest, SHAPE_DRUM, XYZ(0, 0, 0), XYZ(0.3, 0.02, 0.3), PALE);
    world_add(&chest, SHAPE_DRUM, XYZ(0, 0, 0), XYZ(0.15, 0.04, 0.15), color);
    for (int side = -1; side <= 1; side += 2)
        add_limbs(&body, (float)side, 0.6F * sinf(stride), color);

    world_builder head = hinged(&body, XYZ(0, 2.1, 0), 0.08F * sinf(2 * stride));
    head.id = upk_id_pair(ZONE_HEAD, upk_id_instance(body.id));
    world_add(&head, SHAPE_BOX, XYZ(0, 0.3, 0), XYZ(0.33, 0.26, 0.26), PALE);
    world_add(&head, SHAPE_BOX, XYZ(0, 0.32, 0.24), XYZ(0.27, 0.12, 0.04), STEEL);
    for (int side = -1; side <= 1; side += 2)
        world_add(&head, SHAPE_BOX, XYZ(0.12 * side, 0.32, 0.27), XYZ(0.06, 0.06, 0.03),
                  GLOW | 0x7DFFE8U);
    world_add(&head, SHAPE_BOX, XYZ(0, 0.68, 0), XYZ(0.02, 0.14, 0.02), STEEL);
    world_add(&head, SHAPE_BALL, XYZ(0, 0.86, 0), XYZ(0.08, 0.08, 0.08), GLOW | color);
}

static void add_drone(world_builder body, float spin, uint32_t color)
{
    world_add(&body, SHAPE_BALL, XYZ(0, 0, 0), XYZ(0.45, 0.4, 0.45), color);
    world_add(&body, SHAPE_BALL, XYZ(0, 0, 0.32), XYZ(0.22, 0.22, 0.18), STEEL);
    world_add(&body, SHAPE_BALL, XYZ(0, 0, 0.45), XYZ(0.11, 0.11, 0.08), GLOW | 0x7DFFE8U);
    world_add(&body, SHAPE_BOX, XYZ(0, 0.05, 0), XYZ(0.85, 0.04, 0.07), STEEL);
    for (int side = -1; side <= 1; side += 2) {
        world_builder rotor = hinged(&body, XYZ(0.85 * side, 0.1, 0), 0);
        rotor.frame = glms_rotate_y(rotor.frame, spin * (float)side);
        world_add(&rotor, SHAPE_DRUM, XYZ(0, 0, 0), XYZ(0.11, 0.14, 0.11), PALE);
        world_add(&rotor, SHAPE_BOX, XYZ(0, 0.17, 0), XYZ(0.42, 0.02, 0.06), STEEL);
    }
}

/* From 0 to 1: it topples, lies there, and gets up again. */
static float fall_of(const world_target *target)
{
    return glm_smoothstep(0, 0.4F, fminf(target->down, SECONDS_DOWN - target->down));
}

static uint32_t flashing(const world_target *target, uint32_t color)
{
    return color | (uint32_t)(255 * target->flash) << 24;
}

/* They stand in loose rows and face the shooter's place. The first is in front, just right of the
 * middle, and starts on the beat. */
static void add_dancer(world_state *world, uint32_t number)
{
    static const uint32_t colors[] = {0xF0432EU, 0x1FB5C9U, 0xFFB41FU, 0x9B6BF2U,
                                      0xFF7FB0U, 0x3D6FE0U, 0xFF7A29U};
    const world_target *target = &world->targets[FIRST_DANCER + number];
    uint64_t seed = number;
    uint32_t row = number / DANCERS_IN_A_ROW, seat = (number + 7) % DANCERS_IN_A_ROW;
    float x = ((float)seat - 6 + 0.5F * (float)(row % 2) + random_between(&seed, -0.25F, 0.25F)) *
              (3.7F + 0.4F * (float)row);
    float z = -28 - 3.5F * (float)row + random_between(&seed, -1, 1);
    float beat = 2.4F * (float)number + random_between(&seed, 2.5F, 4) * world->time;
    dancer_pose(world->bones[number], (int)(number + row), beat);

    mat4s frame =
        glms_rotate_y(glms_translate_make(hills_ground(&world->shapes, x, z)), atan2f(-x, -z));
    world_builder body = {world, glms_rotate_x(frame, -1.3F * fall_of(target)),
                          upk_id_pair(ZONE_BODY, FIRST_DANCER + number), LAYER_SOLID};
    world_part *part =
        world_add(&body, SHAPE_DANCER, GLMS_VEC3_ZERO, GLMS_VEC3_ONE,
                  flashing(target, colors[number % (sizeof colors / sizeof *colors)]));
    part->sphere = glms_vec4(glms_mat4_mulv3(part->transform, DANCER_CENTRE, 1), DANCER_REACH);
    part->bones = world->bones[number];
}

static void add_machine(world_state *world, uint32_t index)
{
    const world_target *target = &world->targets[index];
    float angle = paths[index].phase + paths[index].pace * world->time;
    float fall = fall_of(target);
    vec3s at = paths[index].middle;
    at.x += paths[index].reach * sinf(angle);
    at.y = glm_lerp(at.y * (1 + 0.1F * sinf(2 * angle)), 0.3F, fall);

    world_builder body = {world, glms_rotate_x(glms_translate_make(at), -GLM_PI_2f * fall),
                          upk_id_pair(ZONE_BODY, index), LAYER_SOLID};
    uint32_t color = flashing(target, paths[index].color);
    float speed = paths[index].pace * cosf(angle);
    if (index < ROBOTS) {
        body.frame = glms_rotate_y(body.frame, speed);
        add_robot(body, 3 * at.x, color);
    } else {
        body.frame = glms_rotate_z(body.frame, -0.3F * speed);
        add_drone(body, 23 * world->time + angle, color);
    }
}

/* The eye is inside the head, so a shot that did not ignore the shooter would get no further. */
static void add_shooter(world_state *world, vec3s eye, mat4s gun_frame)
{
    world_builder body = {world, glms_translate_make(eye), ID_SHOOTER, LAYER_SOLID};
    world_add(&body, SHAPE_BALL, XYZ(0, 0, 0), XYZ(0.17, 0.19, 0.17), STEEL);
    world_add(&body, SHAPE_DRUM, XYZ(0, -0.92, 0), XYZ(0.2, 0.68, 0.2), STEEL);

    world_builder gun = {world, gun_frame, ID_SHOOTER, LAYER_SOLID};
    world_add(&gun, SHAPE_BOX, XYZ(0, -0.005, 0.42), XYZ(0.032, 0.04, 0.19), PALE);
    world_add(&gun, SHAPE_BOX, XYZ(0, 0.04, 0.44), XYZ(0.012, 0.008, 0.13), STEEL);
    world_add(&gun, SHAPE_BOX, XYZ(0, 0, 0.38), XYZ(0.034, 0.007, 0.1), GLOW | 0x35D6F0U);
    world_add(&gun, SHAPE_BOX, XYZ(0, -0.06, 0.36), XYZ(0.026, 0.025, 0.1), 0xF0432EU);
    world_add(&gun, SHAPE_BOX, XYZ(0, -0.11, 0.56), XYZ(0.024, 0.08, 0.03), STEEL);
    world_builder barrel = hinged(&gun, XYZ(0, 0, 0), GLM_PI_2f);
    world_add(&barrel, SHAPE_DRUM, XYZ(0, 0.12, 0), XYZ(0.017, 0.12, 0.017), STEEL);
    for (int i = 0; i < 3; i++)
        world_add(&barrel, SHAPE_DRUM, XYZ(0, 0.07 + 0.055 * i, 0), XYZ(0.03, 0.008, 0.03),
                  GLOW | 0x35D6F0U);
}

void world_pose(world_state *world, vec3s eye, mat4s gun)
{
    world->count = world->first_moving;
    for (uint32_t i = 0; i < FIRST_DANCER; i++)
        add_machine(world, i);
    for (uint32_t i = 0; i < DANCERS; i++)
        add_dancer(world, i);
    add_shooter(world, eye, gun);
}

void world_create(world_state *world)
{
    shapes_build(&world->shapes);
    hills_build(&world->shapes);
    dancer_build(&world->shapes);
    scenery_add(world);
    world->first_moving = world->count;
    world_pose(world, GLMS_VEC3_ZERO, GLMS_MAT4_IDENTITY);
}

void world_restart(world_state *world)
{
    world->time = 0;
    memset(world->targets, 0, sizeof world->targets);
}

void world_advance(world_state *world, float seconds)
{
    world->time += seconds;
    for (world_target *target = world->targets; target < world->targets + TARGETS; target++) {
        target->flash = fmaxf(target->flash - 5 * seconds, 0);
        if (target->wounds >= 1)
            target->down += seconds;
        if (target->down > SECONDS_DOWN)
            *target = (world_target){0};
    }
}

int world_target_of(upk_id id)
{
    uint32_t zone = upk_id_model(id);
    return zone == ZONE_BODY || zone == ZONE_HEAD ? (int)upk_id_instance(id) : -1;
}

world_name world_name_of(upk_id id)
{
    world_name name = {"nothing"};
    int target = world_target_of(id);
    if (target >= FIRST_DANCER)
        snprintf(name.text, sizeof name.text, "dancer %d", target - FIRST_DANCER + 1);
    else if (target >= ROBOTS)
        snprintf(name.text, sizeof name.text, "drone %d", target - ROBOTS + 1);
    else if (target >= 0)
        snprintf(name.text, sizeof name.text, "robot %d%s", target + 1,
                 upk_id_model(id) == ZONE_HEAD ? " head" : "");
    else if (id == ID_FENCE)
        name = (world_name){"fence"};
    else if (id == ID_HILLS)
        name = (world_name){"hills"};
    else if (id == ID_SHOOTER)
        name = (world_name){"shooter"};
    else if (id == UPK_BLOCKER)
        name = (world_name){"scenery"};
    return name;
}
