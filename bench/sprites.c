/* Picks among many sprites, against the loop of the article "Unit picking" (KaM Remake): for each
 * sprite, test the cursor against its rectangle, then its pixel, and remember the last. */
#include "bench/bench.h"

#include <math.h>
#include <stdlib.h>

enum {
    PICTURES = 256,
    SCREEN_WIDTH = 1920,
    SCREEN_HEIGHT = 1080,
    LARGE_WORLD = 16384,
    BUCKET = 64,
    ROUNDS = 21,
    LASSO_POINTS = 500
};

/* As the application keeps it. */
typedef struct unit {
    upk_irect rect;
    const uint8_t *pixels;
    uint32_t object;
    upk_mask mask;
} unit;

typedef struct crowd {
    unit *units;
    size_t count;
    int world;
    uint64_t seed;
    meter counts; /* of the list and the result */
    upk_masks *masks;
    upk_sprites *sprites;
    upk_result *result;
} crowd;

/* Gives the id at a world pixel. */
typedef upk_id picker(crowd *c, upk_ivec2 cursor);

/* An oval figure of 24 to 64 pixels each way. */
static unit make_figure(crowd *c)
{
    int width = 24 + random_below(&c->seed, 41), height = 24 + random_below(&c->seed, 41);
    uint8_t *pixels = must_allocate((size_t)width, (size_t)height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            pixels[y * width + x] = hypot((x + 0.5) / width - 0.5, (y + 0.5) / height - 0.5) < 0.45;
    unit figure = {{0, 0, width, height}, pixels};
    require_ok(upk_masks_add(c->masks,
                             &(upk_mask_desc){pixels, width, height, .format = UPK_FORMAT_ALPHA},
                             &figure.mask));
    return figure;
}

static upk_sprite sprite_of_unit(const unit *u)
{
    upk_rect rect = {(float)u->rect.x, (float)u->rect.y, (float)u->rect.width,
                     (float)u->rect.height};
    return (upk_sprite){.id = u->object, .rect = rect, .mask = u->mask};
}

static void add_units(crowd *c)
{
    for (size_t i = 0; i < c->count; i++) {
        upk_sprite sprite = sprite_of_unit(&c->units[i]);
        upk_status status = upk_sprites_add(c->sprites, &sprite);
        if (status)
            require_ok(status);
    }
}

/* Scattered over a square of `world` pixels, and submitted. */
static crowd *make_crowd(size_t count, int world)
{
    static crowd c;
    c = (crowd){must_allocate(count, sizeof(unit)), count, world, 1};
    upk_allocator allocator = meter_allocator(&c.counts);
    require_ok(upk_masks_create(NULL, &c.masks));
    require_ok(upk_sprites_create(&(upk_sprites_desc){c.masks, allocator}, &c.sprites));
    require_ok(upk_result_create(&allocator, &c.result));

    unit kinds[PICTURES];
    for (int i = 0; i < PICTURES; i++)
        kinds[i] = make_figure(&c);
    for (size_t i = 0; i < count; i++) {
        unit *u = &c.units[i];
        *u = kinds[random_below(&c.seed, PICTURES)];
        u->object = (uint32_t)i + 1;
        u->rect.x = random_below(&c.seed, world) - u->rect.width / 2;
        u->rect.y = random_below(&c.seed, world) - u->rect.height / 2;
    }
    add_units(&c);
    return &c;
}

static void move_units(crowd *c)
{
    for (size_t i = 0; i < c->count; i++) {
        uint64_t bits = random_bits(&c->seed);
        c->units[i].rect.x += bits & 1 ? 1 : -1;
        c->units[i].rect.y += bits & 2 ? 1 : -1;
    }
}

static upk_id pick_by_article(crowd *c, upk_ivec2 cursor)
{
    upk_id object = UPK_NONE;
    for (const unit *u = c->units; u < c->units + c->count; u++) {
        upk_irect rect = u->rect;
        if (cursor.x >= rect.x && cursor.x < rect.x + rect.width && cursor.y >= rect.y &&
            cursor.y < rect.y + rect.height &&
            u->pixels[(cursor.y - rect.y) * rect.width + cursor.x - rect.x])
            object = u->object;
    }
    return object;
}

/* Better than the article's: its test of the rectangle is one branch that is easy to predict. */
static inline bool covers(const unit *u, upk_ivec2 cursor)
{
    int x = cursor.x - u->rect.x, y = cursor.y - u->rect.y;
    return (unsigned)x < (unsigned)u->rect.width && (unsigned)y < (unsigned)u->rect.height &&
           u->pixels[y * u->rect.width + x];
}

static upk_id pick_by_tuned_loop(crowd *c, upk_ivec2 cursor)
{
    upk_id object = UPK_NONE;
    for (const unit *u = c->units; u < c->units + c->count; u++)
        if (covers(u, cursor))
            object = u->object;
    return object;
}

/* A uniform grid, as a game would keep for things that stand still: each bucket lists the units
 * that reach into it, in the order of drawing. */
static struct {
    int side;
    uint32_t *ends, *units;
} buckets;

static void fill_buckets(const crowd *c, bool counting)
{
    for (uint32_t i = 0; i < c->count; i++) {
        upk_irect rect = c->units[i].rect;
        for (int y = rect.y / BUCKET; y <= (rect.y + rect.height - 1) / BUCKET; y++) {
            for (int x = rect.x / BUCKET; x <= (rect.x + rect.width - 1) / BUCKET; x++) {
                uint32_t place = buckets.ends[y * buckets.side + x + 1 + counting]++;
                if (!counting)
                    buckets.units[place] = i;
            }
        }
    }
}

static void make_buckets(const crowd *c)
{
    buckets.side = c->world / BUCKET + 1;
    size_t count = (size_t)buckets.side * (size_t)buckets.side + 2;
    buckets.ends = must_allocate(count, sizeof *buckets.ends);
    fill_buckets(c, true);
    for (size_t i = 1; i < count; i++)
        buckets.ends[i] += buckets.ends[i - 1];
    buckets.units = must_allocate(buckets.ends[count - 1], sizeof *buckets.units);
    fill_buckets(c, false);
}

static upk_id pick_by_buckets(crowd *c, upk_ivec2 cursor)
{
    const uint32_t *ends = &buckets.ends[cursor.y / BUCKET * buckets.side + cursor.x / BUCKET];
    for (uint32_t i = ends[1]; i-- > ends[0];)
        if (covers(&c->units[buckets.units[i]], cursor))
            return c->units[buckets.units[i]].object;
    return UPK_NONE;
}

static const upk_query middle = {.at = {SCREEN_WIDTH / 2.0, SCREEN_HEIGHT / 2.0}};

static upk_view view_around(upk_ivec2 cursor)
{
    return (upk_view){SCREEN_WIDTH, SCREEN_HEIGHT,
                      .origin = {cursor.x - middle.at.x, cursor.y - middle.at.y}};
}

static upk_id first_id(const crowd *c, upk_status status)
{
    if (status)
        require_ok(status);
    const upk_hit *hit = upk_result_hit(c->result, 0);
    return hit ? hit->id : UPK_NONE;
}

static upk_id pick_in_list(crowd *c, upk_ivec2 cursor)
{
    upk_view view = view_around(cursor);
    return first_id(c, upk_sprites_pick(c->sprites, &view, &middle, c->result));
}

static upk_id submit_and_pick(crowd *c, upk_ivec2 cursor)
{
    upk_sprites_clear(c->sprites);
    add_units(c);
    return pick_in_list(c, cursor);
}

static upk_id watch_and_pick(crowd *c, upk_ivec2 cursor)
{
    upk_view view = view_around(cursor);
    require_ok(upk_sprites_watch(c->sprites, &view, &middle));
    add_units(c);
    return pick_in_list(c, cursor);
}

static void get_unit(void *user, size_t index, upk_sprite *sprite)
{
    *sprite = sprite_of_unit((const unit *)user + index);
}

static upk_id pick_in_place(crowd *c, upk_ivec2 cursor)
{
    upk_view view = view_around(cursor);
    upk_sprite_array array = {&c->units->rect, true,     c->count, sizeof(unit),
                              get_unit,        c->units, c->masks};
    return first_id(c, upk_sprite_array_pick(&array, &view, &middle, c->result));
}

typedef struct race {
    picker *ours, *peer;
    int our_picks, peer_picks; /* in a round; the peer's are at the first of our places */
    bool moving;               /* all move before each round */
    bool refills;              /* and our list is then filled again, as part of our time */
} race;

/* Microseconds for each pick, at new random places. Sums up the first `checked` answers. */
static double time_picks(crowd *c, picker *pick, uint64_t seed, int count, int checked, upk_id *sum)
{
    double start = clock_seconds();
    for (int i = 0; i < count; i++) {
        uint64_t bits = random_bits(&seed);
        upk_id id = pick(c, (upk_ivec2){(int)((bits >> 32) * (uint64_t)c->world >> 32),
                                        (int)((uint32_t)bits * (uint64_t)c->world >> 32)});
        *sum = i < checked ? *sum * 31 + id : *sum;
    }
    return 1e6 * (clock_seconds() - start) / count;
}

static figures run_race(crowd *c, race r)
{
    double ours[ROUNDS], peer[ROUNDS];
    upk_id sums[2] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        ours[round] = peer[round] = 0;
        /* A round of moving sprites is many frames. */
        int frames = r.moving ? 16 : 1;
        for (int frame = 0; frame < frames; frame++) {
            uint64_t seed = random_bits(&c->seed);
            if (r.moving)
                move_units(c);
            if (r.refills) {
                double start = clock_seconds();
                upk_sprites_clear(c->sprites);
                add_units(c);
                ours[round] += 1e6 * (clock_seconds() - start) / r.our_picks / frames;
            }
            ours[round] +=
                time_picks(c, r.ours, seed, r.our_picks, r.peer_picks, &sums[0]) / frames;
            peer[round] +=
                time_picks(c, r.peer, seed, r.peer_picks, r.peer_picks, &sums[1]) / frames;
        }
    }
    require(sums[0] && sums[0] == sums[1], "the picks differ from the loop's");
    return (figures){percentile(ours, ROUNDS, 0.5), percentile(peer, ROUNDS, 0.5), "us"};
}

static figures race_frames(size_t count, picker *ours, picker *peer)
{
    return run_race(make_crowd(count, LARGE_WORLD), (race){ours, peer, 1, 1, true});
}

static figures race_indexed(size_t count, int world)
{
    crowd *c = make_crowd(count, world);
    require_ok(upk_sprites_index(c->sprites));
    return run_race(c, (race){pick_in_list, pick_by_article, 100000, (int)(4000000 / count)});
}

figures bench_sprites_moving(void)
{
    return run_race(make_crowd(100000, LARGE_WORLD),
                    (race){pick_in_list, pick_by_tuned_loop, 50, 50, true, true});
}

figures bench_sprites_frame(void)
{
    return race_frames(100000, pick_in_place, pick_by_article);
}

figures bench_sprites_static(void)
{
    return race_indexed(100000, LARGE_WORLD);
}

figures bench_sprites_static_grid(void)
{
    crowd *c = make_crowd(100000, LARGE_WORLD);
    require_ok(upk_sprites_index(c->sprites));
    make_buckets(c);
    return run_race(c, (race){pick_in_list, pick_by_buckets, 100000, 100000});
}

figures bench_sprites_frame_tuned(void)
{
    return race_frames(100000, pick_in_place, pick_by_tuned_loop);
}

figures bench_sprites_frame_list(void)
{
    return race_frames(100000, submit_and_pick, pick_by_article);
}

figures bench_sprites_frame_watch(void)
{
    return race_frames(100000, watch_and_pick, pick_by_article);
}

figures bench_sprites_piled(void)
{
    return run_race(make_crowd(100000, 16), (race){pick_in_list, pick_by_article, 8, 8});
}

figures bench_sprites_1m_frame(void)
{
    return run_race(make_crowd(1000000, 3 * LARGE_WORLD),
                    (race){pick_in_place, pick_by_article, 4, 4});
}

figures bench_sprites_1m_static(void)
{
    return race_indexed(1000000, 3 * LARGE_WORLD);
}

/* The most that a list and its index ever hold, against the application's own array. */
figures bench_sprites_1m_bytes(void)
{
    crowd *c = make_crowd(1000000, 3 * LARGE_WORLD);
    require_ok(upk_sprites_index(c->sprites));
    return (figures){(double)c->counts.peak / 1e6, (double)(c->count * sizeof(unit)) / 1e6, "MB"};
}

/* Paints every sprite's id from back to front, and marks those left within the lasso's pixels. */
static size_t paint_and_count(const crowd *c, uint32_t *screen, const bool *held, bool *seen)
{
    for (const unit *u = c->units; u < c->units + c->count; u++) {
        upk_irect rect = u->rect;
        int left = rect.x < 0 ? 0 : rect.x, top = rect.y < 0 ? 0 : rect.y;
        int right = (int)fmin(rect.x + rect.width, SCREEN_WIDTH);
        int bottom = (int)fmin(rect.y + rect.height, SCREEN_HEIGHT);
        for (int y = top; y < bottom; y++)
            for (int x = left; x < right; x++)
                if (u->pixels[(y - rect.y) * rect.width + x - rect.x])
                    screen[y * SCREEN_WIDTH + x] = u->object;
    }
    size_t count = 0;
    for (int i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++) {
        count += held[i] && screen[i] && !seen[screen[i]];
        seen[screen[i]] |= held[i];
    }
    return count;
}

static bool *fill_lasso(const upk_vec2 *points)
{
    bool *held = must_allocate(SCREEN_WIDTH, SCREEN_HEIGHT);
    for (int i = 0; i < LASSO_POINTS; i++) {
        upk_vec2 a = points[i], b = points[(i + 1) % LASSO_POINTS];
        for (int y = (int)ceil(fmin(a.y, b.y) - 0.5); y + 0.5 < fmax(a.y, b.y); y++) {
            double edge = a.x + (y + 0.5 - a.y) * (b.x - a.x) / (b.y - a.y);
            for (int x = (int)ceil(edge - 0.5); x < SCREEN_WIDTH; x++)
                held[y * SCREEN_WIDTH + x] ^= true;
        }
    }
    return held;
}

/* What is visible in a ragged lasso over most of the screen, against a software id buffer. */
static figures race_lasso(crowd *c)
{
    enum {
        RUNS = 5
    };
    upk_vec2 points[LASSO_POINTS];
    for (int i = 0; i < LASSO_POINTS; i++) {
        double angle = i * 2 * acos(-1) / LASSO_POINTS, radius = i % 2 ? 0.99 : 0.93;
        points[i] = (upk_vec2){middle.at.x * (1 + radius * cos(angle)),
                               middle.at.y * (1 + radius * sin(angle))};
    }
    for (size_t i = 0; i < c->count; i++) {
        c->units[i].rect.x += (SCREEN_WIDTH - c->world) / 2;
        c->units[i].rect.y += (SCREEN_HEIGHT - c->world) / 2;
    }
    upk_sprites_clear(c->sprites);
    add_units(c);

    upk_query lasso = {UPK_SHAPE_LASSO, .points = points, .point_count = LASSO_POINTS};
    bool *held = fill_lasso(points);
    uint32_t *screen = must_allocate(SCREEN_WIDTH, SCREEN_HEIGHT * sizeof *screen);
    double ours[RUNS], peer[RUNS];
    for (int run = 0; run < RUNS; run++) {
        bool *seen = must_allocate(c->count + 1, sizeof *seen);
        double start = clock_seconds();
        require_ok(upk_sprites_pick(c->sprites, &(upk_view){SCREEN_WIDTH, SCREEN_HEIGHT}, &lasso,
                                    c->result));
        ours[run] = clock_seconds() - start;
        bool same = paint_and_count(c, screen, held, seen) == upk_result_count(c->result);
        peer[run] = clock_seconds() - start - ours[run];
        for (size_t i = 0; i < upk_result_count(c->result); i++)
            same &= seen[upk_result_hit(c->result, i)->id];
        require(same, "the lasso differs from the painted ids");
        free(seen);
    }
    free(screen);
    free(held);
    return (figures){1e3 * percentile(ours, RUNS, 0.5), 1e3 * percentile(peer, RUNS, 0.5), "ms"};
}

figures bench_sprites_lasso(void)
{
    return race_lasso(make_crowd(100000, SCREEN_WIDTH));
}

figures bench_sprites_piled_lasso(void)
{
    return race_lasso(make_crowd(100000, 16));
}
