/* Each trial restarts the range, aims by geometry alone, fires once, and checks the hit. */
#include "script.h"

#include "hills.h"

#include <stdio.h>
#include <string.h>

#define TOLERANCE 0.01 /* metres */

enum {
    CRATER_FRAMES = 6,
    PATIENCE_FRAMES = 60,
    POSE_FRAMES = 16
};

/* What a trial's `place` means. */
typedef enum script_mark {
    MARK_PART,    /* on or near the zone's first part, which reaches from -1 to 1 */
    MARK_FOREARM, /* it is unused: the aim is at a dancer's left forearm, as it is posed */
    MARK_AT_REST, /* the same, where the forearm would be at rest */
    MARK_HILL     /* the ground at its x and z */
} script_mark;

typedef struct script_trial {
    const char *what;
    weapon_kind weapon;
    target_zone zone;
    uint32_t target;
    vec3s place;
    int wait; /* frames in which the targets move; with none they are paused */
    const char *hit;
    script_mark mark;
} script_trial;

static const script_trial trials[] = {
    {"through a gap", WEAPON_RIFLE, ZONE_BODY, 0, {{0.2F, 0, 1}}, 0, "robot 1"},
    {"through a slat", WEAPON_RIFLE, ZONE_BODY, 0, {{0.8F, 0, 1}}, 0, "fence"},
    {"through a slat", WEAPON_BEAM, ZONE_BODY, 0, {{0.8F, 0, 1}}, 0, "robot 1"},
    {"at the ground", WEAPON_RIFLE, ZONE_BODY, 0, {{0, -11, 1}}, 0, "scenery"},
    {"a near miss", WEAPON_RIFLE, ZONE_BODY, ROBOTS, {{0, 1.6F, 0}}, 0, "nothing"},
    {"a near miss", WEAPON_BEAM, ZONE_BODY, ROBOTS, {{0, 1.6F, 0}}, 0, "drone 1"},
    {"a wide miss", WEAPON_BEAM, ZONE_BODY, ROBOTS, {{0, 3, 0}}, 0, "nothing"},
    {"at a moving head", WEAPON_RIFLE, ZONE_HEAD, 1, {{0, 0, 0}}, 20, "robot 2 head"},
    {"at a raised arm", WEAPON_RIFLE, ZONE_BODY, FIRST_DANCER, .hit = "dancer 1", MARK_FOREARM},
    {"at a raised arm", WEAPON_BEAM, ZONE_BODY, FIRST_DANCER, .hit = "dancer 1", MARK_FOREARM},
    {"at the arm's place of rest", WEAPON_RIFLE, ZONE_BODY, FIRST_DANCER, .hit = "hills",
     MARK_AT_REST},
    {"at another's arm", WEAPON_RIFLE, ZONE_BODY, FIRST_DANCER + 10, .hit = "dancer 11",
     MARK_FOREARM},
    {"at a moving arm", WEAPON_RIFLE, ZONE_BODY, FIRST_DANCER, .wait = 12, "dancer 1",
     MARK_FOREARM},
    {"at a hill", WEAPON_RIFLE, .place = {{7.4F, 0, -30}}, .hit = "hills", MARK_HILL}};

enum {
    TRIALS = sizeof trials / sizeof *trials
};

_Static_assert((int)TRIALS <= (int)MAX_TRIALS, "each trial keeps a distance");

static bool expect(app_shell *app, bool holds, const char *otherwise)
{
    if (!holds) {
        fprintf(stderr, "range: %s\n", otherwise);
        app_quit(app, 1);
    }
    return holds;
}

static const world_part *part_of(const game_state *game, target_zone zone, uint32_t target)
{
    const world_part *part = game->world.parts;
    while (part->id != upk_id_pair(zone, target))
        part++;
    return part;
}

static vec3s mark_of(const game_state *game, const script_trial *trial)
{
    if (trial->mark == MARK_HILL)
        return hills_ground(&game->world.shapes, trial->place.x, trial->place.z);
    const world_part *part = part_of(game, trial->zone, trial->target);
    vec3s place = trial->mark == MARK_PART ? trial->place : DANCER_FOREARM;
    if (trial->mark == MARK_FOREARM)
        place = glms_mat4_mulv3(part->bones[BONE_LEFT_FOREARM], place, 1);
    return glms_mat4_mulv3(part->transform, place, 1);
}

/* The crosshair may be half a pixel from the middle, which on the hills is a hand's width. */
static void aim(script_state *script, const game_state *game, app_shell *app, vec3s at)
{
    const upk_view *view = &game->player.view;
    upk_vec2 crosshair = picking_crosshair(view);
    double right = (2 * crosshair.x / view->window.x - 1) / view->projection[0];
    double up = (1 - 2 * crosshair.y / view->window.y) / view->projection[5];
    vec3s to = glms_vec3_sub(at, game->player.eye);
    script->pointer.x += (atan2f(to.x, -to.z) - right - game->player.look.x) / PLAYER_TURN;
    script->pointer.y -=
        (atan2f(to.y, hypotf(to.x, to.z)) - up - game->player.look.y) / PLAYER_TURN;
    script->aimed = at;
    app_send_move(app, script->pointer);
}

static void restart(const game_state *game, app_shell *app, pick_method method, bool paused)
{
    app_send_key(app, 'R');
    if (game->picking.method != method)
        app_send_key(app, APP_KEY_TAB);
    if (game->paused != paused)
        app_send_key(app, 'P');
}

static void check_place(script_state *script, const game_state *game, app_shell *app,
                        const script_trial *trial, const upk_hit *hit)
{
    double off =
        glms_vec3_distance(XYZ(hit->position.x, hit->position.y, hit->position.z), script->aimed);
    double beyond = hit->distance - glms_vec3_distance(script->aimed, game->player.eye);
    if (trial->mark == MARK_HILL)
        expect(app, off < TOLERANCE && fabs(beyond) < TOLERANCE, "a hill is not where it is hit");
    else if (trial->mark == MARK_AT_REST)
        expect(app, beyond > 1, "a shot stopped where an arm is only at rest");
    else if (trial->mark == MARK_FOREARM && !trial->wait)
        expect(app, off < DANCER_ARM_RADIUS + TOLERANCE && -beyond > 0.8 * DANCER_ARM_RADIUS,
               "a hit is not on the front of the posed arm");

    double *first = &script->distances[script->trial % TRIALS];
    if (script->trial < TRIALS)
        *first = hit->distance;
    expect(app, fabs(hit->distance - *first) < TOLERANCE, "the methods disagree on a distance");
}

/* With the aim unchanged, the sight now reaches into the crater. */
static void check_crater(const script_state *script, const game_state *game, app_shell *app)
{
    const upk_hit *sight = &game->picking.sight.hit;
    vec3s ground =
        hills_ground(&game->world.shapes, (float)sight->position.x, (float)sight->position.z);
    expect(app,
           sight->id == ID_HILLS &&
               sight->distance > glms_vec3_distance(script->aimed, game->player.eye) + 0.3,
           "a shot dug no crater");
    expect(app, fabs(sight->position.y - ground.y) < TOLERANCE, "a crater is not where it is hit");
}

/* Returns true once it is over. */
static bool play_trial(script_state *script, const game_state *game, app_shell *app)
{
    const script_trial *trial = &trials[script->trial % TRIALS];
    pick_method method = (pick_method)(script->trial / TRIALS);
    if (script->tick == 0) {
        restart(game, app, method, !trial->wait);
        script->shots_before = game->shot_count;
        script->landed = 0;
    } else if (script->tick == 1 + trial->wait) {
        printf("\naim: %s, %s\n", weapon_names[trial->weapon], trial->what);
        aim(script, game, app, mark_of(game, trial));
        app_send_click(app, trial->weapon == WEAPON_BEAM ? APP_RIGHT : APP_LEFT);
    }
    expect(app, script->tick < trial->wait + PATIENCE_FRAMES, "a shot got no answer");
    if (game->shot_count == script->shots_before)
        return false;
    const pick_answer *answer = &game->shots[script->shots_before % RECENT_SHOTS].answer;
    if (!script->landed) {
        script->landed = script->tick;
        expect(app,
               !answer->status && answer->method == method && answer->weapon == trial->weapon &&
                   !strcmp(world_name_of(answer->hit.id).text, trial->hit),
               "a shot hit the wrong thing");
        if (trial->weapon == WEAPON_RIFLE)
            check_place(script, game, app, trial, &answer->hit);
    }
    if (trial->mark != MARK_HILL)
        return true;
    if (script->tick < script->landed + CRATER_FRAMES)
        return false;
    check_crater(script, game, app);
    return true;
}

/* The last frame shows the beam on a robot, fired on the move. Returns true once it is over. */
static bool pose(script_state *script, const game_state *game, app_shell *app)
{
    if (script->tick == 0) {
        expect(app, glms_vec2_norm(game->player.sway) == 0, "the aim sways while standing");
        printf("\naim: beam, while walking\n");
        restart(game, app, PICK_IDS, false);
        app_send(app, (app_event){APP_KEY_DOWN, .key = 'S'});
        return false;
    }
    aim(script, game, app,
        glms_mat4_mulv3(part_of(game, ZONE_BODY, 0)->transform, XYZ(0.3, 0.8, 1), 1));
    if (script->tick == 1)
        app_send(app, (app_event){APP_PRESS, .button = APP_RIGHT});
    if (script->tick < POSE_FRAMES)
        return false;
    expect(app, glms_vec2_norm(game->player.sway) > 0.002, "the aim does not sway while walking");
    expect(app, game->world.targets[0].wounds > 0.2, "a held beam does not keep hitting");
    return true;
}

bool script_play(script_state *script, const game_state *game, app_shell *app)
{
    if (!game->player.view.width) {
        app_send_move(app, script->pointer);
        app_send_click(app, APP_LEFT);
        return true;
    }
    bool posing = script->trial == (size_t)PICK_METHODS * TRIALS;
    if (!(posing ? pose : play_trial)(script, game, app)) {
        script->tick++;
        return true;
    }
    script->trial++;
    script->tick = 0;
    return !posing;
}
