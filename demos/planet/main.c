/* A strategy game in small: a planet of instanced buildings, picked in four ways. picking.c is the
 * part to copy. */
#include "script.h"

#include <string.h>

typedef struct planet_demo {
    game_state game;
    script_state script;
} planet_demo;

static bool start(void *user, app_shell *app)
{
    return game_start(&((planet_demo *)user)->game, app);
}

static void frame(void *user, app_shell *app, const app_frame *now)
{
    (void)app;
    game_state *game = &((planet_demo *)user)->game;
    game_frame(game, now);
    if (now->listing)
        aim_list_targets(&game->world, &game->camera, now);
}

static void stop(void *user)
{
    game_stop(&((planet_demo *)user)->game);
}

/* What was built, and the camera, outlive a lost context. */
static bool restart(void *user, app_shell *app)
{
    game_state *game = &((planet_demo *)user)->game;
    static game_state before;
    before = *game;
    memset(game, 0, sizeof *game);
    bool started = game_start(game, app);
    game->world = before.world;
    game->camera = before.camera;
    game->building = before.building;
    game->hides_hints = before.hides_hints;
    game->picking.mode = before.picking.mode;
    return started;
}

static bool play(void *user, app_shell *app, int frame_number)
{
    planet_demo *demo = user;
    /* The first frame sets up the camera that the script aims with. */
    return frame_number == 0 || script_play(&demo->script, &demo->game, app);
}

int main(int argc, char **argv)
{
    static planet_demo demo;
    app_desc desc = {
        .name = "planet",
        .help = "Click a building to select it, or the ground to build there.\n"
                "  drag                      move a building, or from elsewhere select a box\n"
                "  Shift, Control, Alt       add to the selection, toggle, subtract\n"
                "  1 2 3 4                   blocking read, ring of three, capture, small pass\n"
                "  B                         change the building to place\n"
                "  right drag, WASD, arrows  orbit\n"
                "  Q E                       turn\n"
                "  wheel, - =                zoom\n"
                "  H, P                      hide or show the hints, the whole panel\n"
                "  Escape                    give up the drag, or clear the selection\n",
        .user = &demo,
        .start = start,
        .frame = frame,
        .stop = stop,
        .restart = restart,
        .script = play};
    return app_main(&desc, argc, argv);
}
