/* Seeded maps of every tiling, held against a brute force over every outline at every pixel. */
#include "tests/support/check.h"

enum {
    WIDTH = 72,
    HEIGHT = 56,
    COLUMNS = 9,
    ROWS = 12,
    CELLS = COLUMNS * ROWS,
    OCCUPANTS = 40
};

typedef struct occupant {
    upk_irect cells; /* empty if it is off the grid */
    uint32_t layers;
    int placed;
} occupant;

typedef struct map {
    upk_grid_desc desc;
    upk_grid *grid;
    upk_view view;
    matrix camera, projection;
    double ground[CELLS]; /* the y of each cell's first corner, before any lifting */
    occupant occupants[OCCUPANTS];
    bool covers[HEIGHT][WIDTH][CELLS];
} map;

/* What the brute force finds of a cell or an occupant. */
typedef struct finding {
    bool found;
    double offset, ground;
} finding;

/* Kinds 0 to 9 are all the tilings, axes and parities. */
static upk_grid_desc random_desc(uint64_t *seed, int kind)
{
    upk_vec2 size = {random_between(seed, 6, 24), random_between(seed, 6, 16)};
    return (upk_grid_desc){
        .tiling = kind < 8 ? (upk_tiling)(UPK_TILING_STAGGERED + kind / 4) : (upk_tiling)(kind - 8),
        .cell_size = size,
        .origin = {random_between(seed, -99, 99), random_between(seed, -99, 99)},
        .shift_columns = kind & 1,
        .shift_even = kind & 2,
        .side = random_between(seed, 0, 6),
        .cells = {random_below(seed, 40) - 24, random_below(seed, 40) - 24, COLUMNS, ROWS}};
}

static upk_ivec2 nth_cell(const map *m, int n)
{
    return (upk_ivec2){m->desc.cells.x + n % COLUMNS, m->desc.cells.y + n / COLUMNS};
}

static int cell_number(const map *m, upk_ivec2 cell)
{
    return (cell.y - m->desc.cells.y) * COLUMNS + cell.x - m->desc.cells.x;
}

static bool polygon_holds(const upk_vec2 *corners, int count, upk_vec2 at)
{
    /* By a ray upwards, where the library's goes sideways. */
    bool holds = false;
    for (int i = 0; i < count; i++) {
        upk_vec2 a = corners[i], b = corners[(i + 1) % count];
        if ((a.x < at.x) != (b.x < at.x))
            holds ^= a.y + (b.y - a.y) * (at.x - a.x) / (b.x - a.x) < at.y;
    }
    return holds;
}

static void raise_hills(map *m, uint64_t *seed, float tallest)
{
    upk_vec2 corners[UPK_MAX_CORNERS];
    int count = 0;
    for (int n = 0; n < CELLS; n++) {
        count = upk_grid_outline(m->grid, nth_cell(m, n), corners);
        m->ground[n] = corners[0].y;
    }
    for (int i = 0; i < CELLS; i++) {
        upk_ivec2 cell = nth_cell(m, random_below(seed, CELLS));
        int corner = random_below(seed, count);
        double height = random_between(seed, -tallest / 2, tallest);
        assert_ok(upk_grid_set_height(m->grid, cell, corner, height));
    }
}

static void move_occupants(map *m, uint64_t *seed)
{
    for (int turn = 0; turn < 4 * OCCUPANTS; turn++) {
        int n = random_below(seed, OCCUPANTS);
        occupant *who = &m->occupants[n];
        if (who->cells.width && turn % 5 == 0) {
            assert_ok(upk_grid_remove(m->grid, (upk_id)n + 1));
            *who = (occupant){0};
            continue;
        }
        int width = 1 + random_below(seed, 3), height = 1 + random_below(seed, 2);
        who->cells.x = m->desc.cells.x + random_below(seed, COLUMNS - width + 1);
        who->cells.y = m->desc.cells.y + random_below(seed, ROWS - height + 1);
        *who = (occupant){{who->cells.x, who->cells.y, width, height}, 1U << turn % 2, turn};
        assert_ok(upk_grid_place(m->grid, &(upk_occupant){(upk_id)n + 1, who->cells, who->layers}));
    }
}

/* Looks at the middle of the map: plainly, from so far that cells are under a pixel, or aslant. */
static void aim_view(map *m, uint64_t *seed, int style)
{
    upk_vec2 corners[UPK_MAX_CORNERS];
    upk_grid_outline(m->grid, nth_cell(m, CELLS / 2 + COLUMNS / 2), corners);
    upk_vec3 middle = {corners[0].x + 0.123, m->ground[CELLS / 2 + COLUMNS / 2] + 0.456, 0};
    double zoom = style == 1 ? 0.11 : random_between(seed, 0.5F, 2);
    m->view = (upk_view){.width = WIDTH, .height = HEIGHT, .origin = middle};
    if (style == 2) {
        m->camera = look_at((upk_vec3){random_between(seed, -90, 90), 70, 100}, (upk_vec3){0});
        m->projection = orthographic(WIDTH / zoom, HEIGHT / zoom, 1, 2000, UPK_CLIP_GL, false);
        m->view.view_matrix = m->camera.m;
        m->view.projection = m->projection.m;
        m->view.clip = UPK_CLIP_GL;
    } else {
        m->view.zoom = zoom;
        m->view.origin = (upk_vec3){middle.x - WIDTH / zoom / 2, middle.y - HEIGHT / zoom / 2, 0};
    }
}

static void paint_outlines(map *m)
{
    for (int n = 0; n < CELLS; n++) {
        upk_vec2 corners[UPK_MAX_CORNERS];
        int count = upk_grid_outline(m->grid, nth_cell(m, n), corners);
        for (int i = 0; i < count; i++)
            assert_ok(
                upk_view_project(&m->view, (upk_vec3){corners[i].x, corners[i].y, 0}, &corners[i]));
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                m->covers[y][x][n] = polygon_holds(corners, count, (upk_vec2){x + 0.5, y + 0.5});
    }
}

static void note(finding *best, finding next)
{
    if (next.found && (!best->found || next.offset < best->offset ||
                       (next.offset == best->offset && next.ground > best->ground)))
        *best = next;
}

static void find_cells(const map *m, const upk_query *query, finding cells[CELLS])
{
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        double offset;
        if (!query_holds(query, pixel % WIDTH, pixel / WIDTH, &offset))
            continue;
        int front = -1;
        for (int n = 0; n < CELLS; n++) {
            if (!m->covers[pixel / WIDTH][pixel % WIDTH][n])
                continue;
            if (query->through)
                note(&cells[n], (finding){true, offset, m->ground[n]});
            if (front < 0 || m->ground[n] > m->ground[front])
                front = n;
        }
        if (front >= 0)
            note(&cells[front], (finding){true, offset, m->ground[front]});
    }
}

static void find_occupants(const map *m, const upk_query *query, upk_ivec2 cell, finding seen,
                           finding occupants[OCCUPANTS])
{
    int front = -1;
    for (int n = 0; n < OCCUPANTS; n++) {
        const occupant *who = &m->occupants[n];
        int x = cell.x - who->cells.x, y = cell.y - who->cells.y;
        if (x < 0 || y < 0 || x >= who->cells.width || y >= who->cells.height ||
            (upk_id)n + 1 == query->ignore || (query->layers && query->layers != who->layers))
            continue;
        if (query->through)
            note(&occupants[n], seen);
        if (front < 0 || who->placed > m->occupants[front].placed)
            front = n;
    }
    if (front >= 0)
        note(&occupants[front], seen);
}

static size_t check_hits(const map *m, const upk_query *query, const upk_result *result,
                         const finding *findings, int count)
{
    size_t wanted = 0;
    for (int n = 0; n < count; n++)
        wanted += findings[n].found;
    assert_int_equal(upk_result_count(result), wanted);

    finding last = {true, 0, INFINITY};
    for (size_t rank = 0; rank < wanted; rank++) {
        const upk_hit *hit = hit_at(result, rank);
        finding next = findings[count == CELLS ? cell_number(m, hit->cell) : (int)hit->id - 1];
        assert_true(next.found);
        assert_near(hit->offset, next.offset, 1e-9);
        assert_true(m->covers[hit->pixel.y][hit->pixel.x][cell_number(m, hit->cell)]);
        if (query->shape == UPK_SHAPE_POINT)
            assert_true(next.offset > last.offset || next.ground <= last.ground);
        last = next;
    }
    return wanted;
}

static size_t check_query(const map *m, upk_query query, upk_result *result, int turn)
{
    finding cells[CELLS] = {0}, occupants[OCCUPANTS] = {0};
    find_cells(m, &query, cells);
    assert_ok(upk_grid_pick_cells(m->grid, &m->view, &query, result));
    size_t hits = check_hits(m, &query, result, cells, CELLS);

    query.layers = (uint32_t)turn % 3;
    query.ignore = (upk_id)turn;
    for (int n = 0; n < CELLS; n++)
        find_occupants(m, &query, nth_cell(m, n), cells[n], occupants);
    assert_ok(upk_grid_pick(m->grid, &m->view, &query, result));
    return hits + check_hits(m, &query, result, occupants, OCCUPANTS);
}

TEST(every_query_on_every_tiling_agrees_with_a_brute_force)
{
    static map m;
    static const float tallest[] = {0, 5, 40, 400};
    upk_result *result;
    assert_ok(upk_result_create(NULL, &result));
    size_t hits = 0;
    for (int round = 0; round < 120; round++) {
        uint64_t seed = (uint64_t)round;
        memset(&m, 0, sizeof m);
        m.desc = random_desc(&seed, round % 10);
        assert_ok(upk_grid_create(&m.desc, &m.grid));
        raise_hills(&m, &seed, tallest[round / 10 % 4]);
        move_occupants(&m, &seed);
        aim_view(&m, &seed, round / 40);
        paint_outlines(&m);
        for (int turn = 0; turn < 32; turn++) {
            upk_vec2 points[8];
            upk_query query = random_query(&seed, turn, WIDTH, HEIGHT, points);
            query.through = turn & 4;
            hits += check_query(&m, query, result, turn);
        }
        upk_grid_destroy(m.grid);
    }
    assert_true(hits > 30000);
    upk_result_destroy(result);
}

TEST(a_point_of_the_ground_lies_in_the_outline_of_its_cell)
{
    for (int round = 0; round < 50; round++) {
        uint64_t seed = (uint64_t)round;
        upk_grid_desc desc = random_desc(&seed, round % 10);
        desc.cells = (upk_irect){0};
        upk_grid *grid;
        assert_ok(upk_grid_create(&desc, &grid));
        for (int i = 0; i < 200; i++) {
            upk_vec2 at = {random_between(&seed, -900, 900), random_between(&seed, -900, 900)};
            upk_vec2 corners[UPK_MAX_CORNERS];
            upk_ivec2 cell;
            assert_ok(upk_grid_cell_at(grid, at, &cell));
            assert_true(polygon_holds(corners, upk_grid_outline(grid, cell, corners), at));
        }
        upk_grid_destroy(grid);
    }
}

TEST(a_pixel_on_an_edge_or_a_corner_belongs_to_exactly_one_cell)
{
    upk_result *result;
    assert_ok(upk_result_create(NULL, &result));
    upk_view view = {.width = 32, .height = 32, .origin = {-16.5, -16.5, 0}};
    for (int kind = 0; kind < 20; kind++) {
        upk_grid_desc desc = random_desc(&(uint64_t){0}, kind % 10);
        desc.cell_size = (upk_vec2){8, 8};
        desc.side = kind < 10 ? 4 : 8;
        desc.origin = (upk_vec2){0};
        desc.cells = (upk_irect){0};
        upk_grid *grid;
        assert_ok(upk_grid_create(&desc, &grid));
        for (int y = 0; y < 32; y++) {
            for (int x = 0; x < 32; x++) {
                upk_query query = {.at = {x, y}, .through = true};
                assert_ok(upk_grid_pick_cells(grid, &view, &query, result));
                assert_int_equal(upk_result_count(result), 1);
                upk_ivec2 cell;
                assert_ok(upk_grid_cell_at(grid, (upk_vec2){x - 16, y - 16}, &cell));
                assert_memory_equal(&cell, &hit_at(result, 0)->cell, sizeof cell);
            }
        }
        upk_grid_destroy(grid);
    }
    upk_result_destroy(result);
}

TEST(on_hills_a_point_finds_the_first_that_seeing_through_does_even_on_an_edge)
{
    upk_result *result;
    assert_ok(upk_result_create(NULL, &result));
    upk_view view = {.width = 64, .height = 64, .origin = {-9.75, -9.75, 0}, .zoom = 10 / 3.0};
    uint64_t seed = 5;
    for (int kind = 0; kind < 10; kind++) {
        upk_grid_desc desc = random_desc(&seed, kind);
        desc.cell_size = (upk_vec2){2.4, 2.4};
        desc.side = 1.2;
        desc.origin = (upk_vec2){0};
        desc.cells = (upk_irect){-8, -8, 16, 16};
        upk_grid *grid;
        assert_ok(upk_grid_create(&desc, &grid));
        for (int i = 0; i < 16 * 16; i++)
            assert_ok(upk_grid_set_height(grid, (upk_ivec2){i % 16 - 8, i / 16 - 8}, 0,
                                          0.6 * random_below(&seed, 8)));
        for (int i = 0; i < 64 * 64; i++) {
            upk_ivec2 pixel = {i % 64, i / 64};
            upk_query query = {.at = {pixel.x, pixel.y}, .through = true};
            assert_ok(upk_grid_pick_cells(grid, &view, &query, result));
            upk_hit first = upk_result_count(result) ? *hit_at(result, 0) : (upk_hit){0};
            query.through = false;
            assert_ok(upk_grid_pick_cells(grid, &view, &query, result));
            assert_int_equal(upk_result_id(result), first.id);
            if (first.id)
                assert_near(hit_at(result, 0)->uv.y, first.uv.y, 1e-9);
        }
        upk_grid_destroy(grid);
    }
    upk_result_destroy(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_query_on_every_tiling_agrees_with_a_brute_force),
        cmocka_unit_test(a_point_of_the_ground_lies_in_the_outline_of_its_cell),
        cmocka_unit_test(on_hills_a_point_finds_the_first_that_seeing_through_does_even_on_an_edge),
        cmocka_unit_test(a_pixel_on_an_edge_or_a_corner_belongs_to_exactly_one_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
