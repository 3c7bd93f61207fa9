#include "accuracy.h"

#include "common/random.h"

#include <math.h>
#include <stdio.h>

enum {
    MOMENTS = 20, /* a second apart */
    CLICKS = 250, /* at each */
    ERRORS = 3,
    ERROR_STEP = 3, /* pixels */
    ROWS = 2 * PICK_METHODS
};

typedef struct tally {
    upk_status failure;
    int right[ROWS][ERRORS];
} tally;

/* The centre of any pixel that shows a unit, each as likely as another. */
static upk_id choose_pixel(const game_state *game, uint64_t *seed, upk_vec2 *at)
{
    for (;;) {
        at->x = random_below(seed, HOME_WIDTH) + 0.5;
        at->y = random_below(seed, HOME_HEIGHT) + 0.5;
        const scene_sprite *seen =
            scene_seen_at(&game->scene, &game->atlas, game_to_world(game, *at), ART_SOLID);
        if (seen && seen->id && thing_is_unit(world_find(&game->world, seen->id)))
            return seen->id;
    }
}

/* Every row gets the same click, with the same slips of the hand. */
static void try_click(game_state *game, tally *counts, uint64_t *seed)
{
    upk_vec2 aim;
    upk_id meant = choose_pixel(game, seed, &aim);
    double angle = TURN * random_between(seed, 0, 1);
    double slip = ERROR_STEP * sqrt((double)random_between(seed, 0, 1));
    for (int row = 0; row < ROWS; row++) {
        for (int error = 0; error < ERRORS && !counts->failure; error++) {
            upk_query query = {
                .at = {aim.x + error * slip * cos(angle), aim.y + error * slip * sin(angle)},
                .radius = row % 2 * AIM_RADIUS};
            counts->failure =
                picking_wait(&game->picking, (pick_method)(row / 2), &game->view, query);
            const upk_hit *hit = upk_result_hit(game->picking.result, 0);
            counts->right[row][error] += hit && hit->id == meant;
        }
    }
}

static void print_table(const tally *counts)
{
    printf("| method | radius | exact | up to %d px off | up to %d px off |\n", ERROR_STEP,
           2 * ERROR_STEP);
    printf("| --- | --- | --- | --- | --- |\n");
    for (int row = 0; row < ROWS; row++) {
        printf("| %s | %d |", pick_method_names[row / 2], row % 2 * AIM_RADIUS);
        for (int error = 0; error < ERRORS; error++)
            printf(" %.1f%% |", 100.0 * counts->right[row][error] / (MOMENTS * CLICKS));
        printf("\n");
    }
}

upk_status accuracy_print(game_state *game)
{
    static tally counts;
    game_aim_camera(game, &(app_frame){.width = HOME_WIDTH,
                                       .height = HOME_HEIGHT,
                                       .window = {HOME_WIDTH, HOME_HEIGHT}});
    uint64_t seed = 1;
    for (int moment = 0; moment < MOMENTS && !counts.failure; moment++) {
        counts.failure = game_advance(game, 1);
        for (int click = 0; click < CLICKS; click++)
            try_click(game, &counts, &seed);
    }
    if (!counts.failure)
        print_table(&counts);
    return counts.failure;
}
