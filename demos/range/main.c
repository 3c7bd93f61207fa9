/* A shooting range: a hitscan rifle and a beam, picked by GPU ids or by CPU rays. picking.c is the
 * part to copy. */
#include "script.h"

static bool start(void *game, app_shell *app)
{
    return game_start(game, app);
}

static void frame(void *game, app_shell *app, const app_frame *now)
{
    game_frame(game, app, now);
}

static void stop(void *game)
{
    game_stop(game);
}

static bool play(void *game, app_shell *app, int frame_number)
{
    static script_state script;
    (void)frame_number;
    return script_play(&script, game, app);
}

int main(int argc, char **argv)
{
    static const char help[] =
        "Click to play, then shoot the robots, the drones and the dancers.\n"
        "  left button    the rifle, which passes between the fence's slats and digs the hills\n"
        "  right button   the beam, which forgives a near miss and passes through the fence\n"
        "  Tab, 1 2       switch between GPU ids and CPU rays\n"
        "  mouse, arrows  look\n"
        "  WASD           walk, which sways the aim\n"
        "  P, R           pause the targets, restart\n"
        "  Escape         free the pointer, then quit\n";
    static game_state game;
    app_desc desc = {"range", help, .user = &game, start, frame, stop, play};
    return app_main(&desc, argc, argv);
}
