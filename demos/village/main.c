/* A village of sprites on a hilly tile map, picked in three ways. picking.c is the part to copy. */
#include "accuracy.h"
#include "reaction.h"
#include "script.h"

#include <stdlib.h>
#include <string.h>

typedef struct village_demo {
    game_state game;
    script_state script;
    bool measures_accuracy;
} village_demo;

static bool start(void *user, app_shell *app)
{
    village_demo *demo = user;
    if (!game_start(&demo->game, app))
        return false;
    if (demo->measures_accuracy) {
        bool printed =
            game_check(accuracy_print(&demo->game)) && game_check(reaction_print(&demo->game));
        app_quit(app, printed ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    return true;
}

static void frame(void *user, app_shell *app, const app_frame *now)
{
    game_state *game = &((village_demo *)user)->game;
    game_frame(game, app, now);
    if (now->listing)
        script_list_targets(game, now);
}

static void stop(void *user)
{
    game_stop(&((village_demo *)user)->game);
}

/* The people, and the camera, outlive a lost context. */
static bool restart(void *user, app_shell *app)
{
    game_state *game = &((village_demo *)user)->game;
    static game_state before;
    before = *game;
    memset(game, 0, sizeof *game);
    bool started = game_start(game, app);
    game->world = before.world;
    game->middle = before.middle;
    game->closeness = before.closeness;
    game->method = before.method;
    game->has_radius = before.has_radius;
    game->shows_buffer = before.shows_buffer;
    game->hides_hints = before.hides_hints;
    return started;
}

static bool play(void *user, app_shell *app, int frame_number)
{
    village_demo *demo = user;
    /* The script aims at what the first frame shows. */
    return frame_number == 0 || script_play(&demo->script, &demo->game, app);
}

int main(int argc, char **argv)
{
    static village_demo demo;
    int kept = 1;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--accuracy") == 0)
            demo.measures_accuracy = true;
        else
            argv[kept++] = argv[i];
    }
    app_desc desc = {.name = "village",
                     .help =
                         "  --accuracy   print how often each method selects the unit aimed at,\n"
                         "               and what forgiving gains and takes\n\n"
                         "Click or box to select, right-click to send units, drag a building.\n"
                         "  Shift, Control, Alt        add to the selection, toggle, subtract\n"
                         "  1 2 3                      tile picking, pixel test, colour picking\n"
                         "  B                          show the selection buffer\n"
                         "  R                          pick within a radius\n"
                         "  WASD, arrows, middle drag  pan\n"
                         "  wheel                      zoom\n"
                         "  H, P                       hide or show the hints, the whole panel\n"
                         "  Escape                     give up the drag, or clear the selection\n",
                     .user = &demo,
                     .start = start,
                     .frame = frame,
                     .stop = stop,
                     .restart = restart,
                     .script = play,
                     .headless = demo.measures_accuracy};
    return app_main(&desc, kept, argv);
}
