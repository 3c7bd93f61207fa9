/* Each trial restarts the range, aims by geometry alone, fires once, and checks the hit. */
#include "script.h"

#include <stdio.h>
#include <string.h>

enum {
    PATIENCE_FRAMES = 60,
    POSE_FRAMES = 16
};

typedef struct script_trial {
    const char *what;
    weapon_kind weapon;
    target_zone zone;
    uint32_t target;
    vec3s place; /* on or near the zone's first part, which reaches from -1 to 1 */
    int wait;    /* frames in which the targets move; with none they are paused */
    const char *hit;
} script_trial;

static const script_trial trials[] = {
    {"through a gap", WEAPON_RIFLE, ZONE_BODY, 0, {{0.2F, 0, 1}}, 0, "robot 1"},
    {"through a slat", WEAPON_RIFLE, ZONE_BODY, 0, {{0.8F, 0, 1}}, 0, "fence"},
    {"through a slat", WEAPON_BEAM, ZONE_BODY, 0, {{0.8F, 0, 1}}, 0, "robot 1"},
    {"at the ground", WEAPON_RIFLE, ZONE_BODY, 0, {{0, -11, 1}}, 0, "scenery"},
    {"a near miss", WEAPON_RIFLE, ZONE_BODY, ROBOTS, {{0, 1.6F, 0}}, 0, "nothing"},
    {"a near miss", WEAPON_BEAM, ZONE_BODY, ROBOTS, {{0, 1.6F, 0}}, 0, "drone 1"},
    {"a wide miss", WEAPON_BEAM, ZONE_BODY, ROBOTS, {{0, 3, 0}}, 0, "nothing"},
    {"at a moving head", WEAPON_RIFLE, ZONE_HEAD, 1, {{0, 0, 0}}, 20, "robot 2 head"}};

enum {
    TRIALS = sizeof trials / sizeof *trials
};

static bool expect(app_shell *app, bool holds, const char *otherwise)
{
    if (!holds) {
        fprintf(stderr, "range: %s\n", otherwise);
        app_quit(app, 1);
    }
    return holds;
}

static void aim(script_state *script, const game_state *game, app_shell *app, upk_id id,
                vec3s place)
{
    const world_part *part = game->world.parts;
    while (part->id != id)
        part++;
    vec3s to = glms_vec3_sub(glms_mat4_mulv3(part->transform, place, 1), game->player.eye);
    script->pointer.x += (atan2f(to.x, -to.z) - game->player.look.x) / PLAYER_TURN;
    script->pointer.y -= (atan2f(to.y, hypotf(to.x, to.z)) - game->player.look.y) / PLAYER_TURN;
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

/* Returns true once it is over. */
static bool play_trial(script_state *script, const game_state *game, app_shell *app)
{
    const script_trial *trial = &trials[script->trial % TRIALS];
    pick_method method = (pick_method)(script->trial / TRIALS);
    if (script->tick == 0) {
        restart(game, app, method, !trial->wait);
        script->shots_before = game->shot_count;
    } else if (script->tick == 1 + trial->wait) {
        printf("\naim: %s, %s\n", weapon_names[trial->weapon], trial->what);
        aim(script, game, app, upk_id_pair(trial->zone, trial->target), trial->place);
        app_send_click(app, trial->weapon == WEAPON_BEAM ? APP_RIGHT : APP_LEFT);
    }
    expect(app, script->tick < trial->wait + PATIENCE_FRAMES, "a shot got no answer");
    if (game->shot_count == script->shots_before)
        return false;
    const pick_answer *answer = &game->shots[script->shots_before % RECENT_SHOTS].answer;
    return expect(app,
                  !answer->status && answer->method == method && answer->weapon == trial->weapon &&
                      !strcmp(world_name_of(answer->hit.id).text, trial->hit),
                  "a shot hit the wrong thing");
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
    aim(script, game, app, upk_id_pair(ZONE_BODY, 0), XYZ(0.3, 0.8, 1));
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
