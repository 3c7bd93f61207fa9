#include "reaction.h"

#include "common/random.h"

#include <math.h>
#include <stdio.h>

enum {
    MOMENTS = 20, /* a second apart */
    CLICKS = 250, /* at each, for each aim */
    RATE = 60,    /* frames a second */
    REACTIONS = 2,
    REACTION_STEP = 9, /* frames */
    FRAMES = REACTIONS * REACTION_STEP + 1,
    RADII = 2,
    LIMITS = 3,      /* of forgive_time: none, the demo's, and twice that */
    SLIP = 3,        /* pixels */
    NEAR = 24,       /* pixels */
    HAND_SPEED = 300 /* pixels a second */
};

typedef enum aim_kind {
    AIM_WALKER,
    AIM_BESIDE,    /* no unit, but near a walking one */
    AIM_ELSEWHERE, /* no unit */
    AIMS
} aim_kind;

typedef struct planned_click {
    upk_id meant;
    upk_vec2 at;
    upk_vec2 side; /* from which the cursor comes: a unit vector */
    double rest;   /* the share of the reaction time for which it is already there */
} planned_click;

typedef struct outcome_counts {
    int right[AIMS], wrong_unit[AIMS];
} outcome_counts;

typedef struct experiment {
    game_state *game;
    scene_list film[FRAMES]; /* the first frame is the one that the player aims by */
    bool walking[MAX_THINGS + 1];
    upk_pointer *pointers[LIMITS];
    double time;
    uint64_t seed;
    outcome_counts counts[REACTIONS][RADII][LIMITS];
    upk_status failure;
} experiment;

static void note(experiment *run, upk_status status)
{
    if (!run->failure)
        run->failure = status;
}

static void shoot_film(experiment *run)
{
    game_state *game = run->game;
    note(run, game_advance(game, 1 - (double)FRAMES / RATE));
    for (int i = 0; i < game->world.count; i++)
        run->walking[game->world.things[i].id] = game->world.things[i].walking;
    for (int frame = 0; frame < FRAMES; frame++) {
        run->film[frame] = game->scene;
        note(run, game_advance(game, 1.0 / RATE));
    }
}

/* The player */

static upk_vec2 random_direction(experiment *run)
{
    double angle = TURN * random_between(&run->seed, 0, 1);
    return (upk_vec2){cos(angle), sin(angle)};
}

static upk_vec2 random_in_disc(experiment *run, upk_vec2 middle, double radius)
{
    upk_vec2 way = random_direction(run);
    double out = radius * sqrt((double)random_between(&run->seed, 0, 1));
    return (upk_vec2){middle.x + out * way.x, middle.y + out * way.y};
}

static upk_id shown_at(const experiment *run, upk_vec2 at)
{
    const scene_sprite *seen =
        scene_seen_at(run->film, &run->game->atlas, game_to_world(run->game, at), ART_SOLID);
    return seen ? seen->id : UPK_NONE;
}

static bool is_unit(const experiment *run, upk_id id)
{
    return id && thing_is_unit(world_find(&run->game->world, id));
}

static upk_vec2 choose_place(experiment *run, aim_kind aim)
{
    for (;;) {
        upk_vec2 at;
        at.x = random_below(&run->seed, HOME_WIDTH) + 0.5;
        at.y = random_below(&run->seed, HOME_HEIGHT) + 0.5;
        if (aim != AIM_ELSEWHERE && !run->walking[shown_at(run, at)])
            continue;
        if (aim == AIM_BESIDE)
            at = random_in_disc(run, at, NEAR);
        if (aim == AIM_WALKER || !is_unit(run, shown_at(run, at)))
            return at;
    }
}

static planned_click plan_click(experiment *run, aim_kind aim)
{
    upk_vec2 place = choose_place(run, aim);
    planned_click click = {.meant = shown_at(run, place)};
    click.at = random_in_disc(run, place, SLIP);
    click.side = random_direction(run);
    click.rest = random_between(&run->seed, 0, 1);
    return click;
}

/* The game. One pick answers all the pointers, since they are given the same input. */

static void feed_all(experiment *run, upk_input_type type, upk_vec2 at)
{
    upk_input input = {type, .at = at, .time = run->time};
    for (int limit = 0; limit < LIMITS; limit++)
        note(run, upk_pointer_feed(run->pointers[limit], &input));
}

static void answer_all(experiment *run, int frame, upk_query query)
{
    picking_state *picking = &run->game->picking;
    picking->scene = &run->film[frame];
    note(run, picking_wait(picking, PICK_PIXEL, &run->game->view, query));
    picking->scene = &run->game->scene;
    for (int limit = 0; limit < LIMITS; limit++)
        while (upk_pointer_next_question(run->pointers[limit]))
            note(run, upk_pointer_answer(run->pointers[limit], 0, picking->result));
}

static void play_click(experiment *run, const planned_click *click, int frames, double radius)
{
    run->time += 1; /* too long for a double click */
    for (int frame = 0; frame <= frames; frame++) {
        double to_go = fmax(0, (1 - click->rest) * frames - frame) * HAND_SPEED / RATE;
        upk_vec2 at = {click->at.x + to_go * click->side.x, click->at.y + to_go * click->side.y};
        /* A little over a frame, so that rounding decides no limit that is a whole number of them.
         */
        run->time += 1.0 / RATE + 1e-6;
        feed_all(run, frame < frames ? UPK_INPUT_MOVE : UPK_INPUT_DOWN, at);
        answer_all(run, frame, (upk_query){.at = at, .radius = radius});
    }
    feed_all(run, UPK_INPUT_UP, click->at);
}

static upk_id read_click(upk_pointer *pointer)
{
    upk_id id = UPK_NONE;
    for (const upk_event *event; (event = upk_pointer_next_event(pointer));)
        if (event->type == UPK_EVENT_CLICK)
            id = event->hit.id;
    return id;
}

/* Every row gets the same click. */
static void try_click(experiment *run, aim_kind aim)
{
    planned_click click = plan_click(run, aim);
    for (int reaction = 0; reaction < REACTIONS; reaction++) {
        for (int radius = 0; radius < RADII; radius++) {
            play_click(run, &click, (reaction + 1) * REACTION_STEP, radius * AIM_RADIUS);
            for (int limit = 0; limit < LIMITS; limit++) {
                outcome_counts *counts = &run->counts[reaction][radius][limit];
                upk_id id = read_click(run->pointers[limit]);
                counts->right[aim] += id == click.meant;
                counts->wrong_unit[aim] += id != click.meant && is_unit(run, id);
            }
        }
    }
}

static void print_table(const experiment *run)
{
    printf("\n| reaction | radius | `forgive_time` | walker: selected | walker: another unit "
           "| beside a walker: taken | anywhere: taken |\n");
    printf("| --- | --- | --- | --- | --- | --- | --- |\n");
    for (int row = 0; row < REACTIONS * RADII * LIMITS; row++) {
        int reaction = row / (RADII * LIMITS), radius = row / LIMITS % RADII, limit = row % LIMITS;
        const outcome_counts *counts = &run->counts[reaction][radius][limit];
        double percent = 100.0 / (MOMENTS * CLICKS);
        printf("| %d ms | %d | %g | %.1f%% | %.1f%% | %.1f%% | %.1f%% |\n",
               (reaction + 1) * REACTION_STEP * 1000 / RATE, radius * AIM_RADIUS,
               limit * FORGIVE_TIME, percent * counts->right[AIM_WALKER],
               percent * counts->wrong_unit[AIM_WALKER],
               percent * (MOMENTS * CLICKS - counts->right[AIM_BESIDE]),
               percent * (MOMENTS * CLICKS - counts->right[AIM_ELSEWHERE]));
    }
}

upk_status reaction_print(game_state *game)
{
    static experiment run;
    run.game = game;
    run.seed = 1;
    for (int limit = 0; limit < LIMITS; limit++)
        note(&run, upk_pointer_create(&(upk_pointer_desc){.forgive_time = limit * FORGIVE_TIME},
                                      &run.pointers[limit]));
    for (int moment = 0; moment < MOMENTS && !run.failure; moment++) {
        shoot_film(&run);
        for (int click = 0; click < AIMS * CLICKS; click++)
            try_click(&run, (aim_kind)(click % AIMS));
    }
    if (!run.failure)
        print_table(&run);
    for (int limit = 0; limit < LIMITS; limit++)
        upk_pointer_destroy(run.pointers[limit]);
    return run.failure;
}
