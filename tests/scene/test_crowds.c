/* Enough instances for the index to be dropped, scanned and built again in pieces. In each of those
 * states, answers are those of a loop over all of them. */
#include "tests/scene/worlds.h"

enum {
    BALLS = 6000,
    SPAN = 80
};

static upk_instance handles[BALLS]; /* 0 while one is away */
static upk_vec3 centres[BALLS], corner;
static upk_geometry ball;

static double radius_of(int i)
{
    return i % 1000 == 7 ? 8 : 0.25 * (1 + i % 3);
}

static void add_ball(int i)
{
    double size = radius_of(i);
    handles[i] = put(ball, (upk_id)i + 1, (upk_vec3){size, size, size}, centres[i]);
}

/* Of a unit ray from outside it. */
static double distance_to(int i, upk_ray ray)
{
    upk_vec3 to = {centres[i].x - ray.origin.x, centres[i].y - ray.origin.y,
                   centres[i].z - ray.origin.z};
    double along = to.x * ray.direction.x + to.y * ray.direction.y + to.z * ray.direction.z;
    double square =
        pow(radius_of(i), 2) + along * along - (to.x * to.x + to.y * to.y + to.z * to.z);
    return handles[i] && square > 0 && along > 0 ? along - sqrt(square) : INFINITY;
}

/* Returns the nearest's id. */
static upk_id check_click(const upk_view *view, upk_vec2 at)
{
    upk_ray ray;
    assert_ok(upk_view_ray(view, at, &ray));
    double least = INFINITY;
    upk_id nearest = UPK_NONE;
    size_t met = 0;
    for (int i = 0; i < BALLS; i++) {
        double distance = distance_to(i, ray);
        met += distance < INFINITY;
        nearest = distance < least ? (upk_id)i + 1 : nearest;
        least = fmin(least, distance);
    }
    assert_ok(upk_scene_pick(scene, view, &(upk_query){.at = at}, result));
    assert_int_equal(upk_result_id(result), nearest);
    assert_ok(upk_scene_pick(scene, view, &(upk_query){.at = at, .through = true}, result));
    assert_int_equal(upk_result_count(result), met);
    return nearest;
}

/* A small box and each of its pixels. Returns how many things it shows. */
static size_t check_box(uint64_t *seed)
{
    static bool shown[BALLS + 1];
    memset(shown, 0, sizeof shown);
    upk_view view = view_of_town(corner, SPAN);
    upk_vec2 at = {200 + random_below(seed, 240), 150 + random_below(seed, 100)};
    size_t count = 0;
    for (int y = 0; y < 2; y++) {
        for (int x = 0; x < 8; x++) {
            upk_id id = check_click(&view, (upk_vec2){at.x + x + 0.5, at.y + y + 0.5});
            count += id && !shown[id];
            shown[id] = true;
        }
    }
    assert_ok(upk_scene_pick(scene, &view, &(upk_query){UPK_SHAPE_RECT, at, {at.x + 8, at.y + 2}},
                             result));
    assert_int_equal(upk_result_count(result), count);
    for (size_t i = 0; i < count; i++)
        assert_true(shown[hit_at(result, i)->id]);
    return count;
}

static void change_some(uint64_t *seed, int count)
{
    int first = random_below(seed, BALLS), act = random_below(seed, 4);
    for (int turn = 0; turn < count; turn++) {
        int i = (first + turn) % BALLS;
        if (act == 0)
            centres[i] = place_in_town(seed, corner, SPAN);
        else
            centres[i].x += random_between(seed, -0.5F, 0.5F);
        if (!handles[i]) {
            add_ball(i);
        } else if (act == 1 && turn % 2) {
            assert_ok(upk_scene_remove_instances(scene, &handles[i], 1));
            handles[i] = 0;
        } else {
            assert_ok(upk_scene_move_instances(scene, &(upk_move){&handles[i], 1, &centres[i]}));
        }
    }
}

TEST(answers_stay_right_while_few_or_many_or_all_come_go_drift_and_jump)
{
    static const int counts[] = {0, 0, 1, 1, 30, 300, 1500, BALLS};
    uint64_t seed = 1;
    corner = (upk_vec3){5e5, 0, -5.4e6};
    ball = add_geometry((upk_geometry_desc){UPK_GEOMETRY_SPHERE, .radius = 1});
    for (int i = 0; i < BALLS; i++) {
        centres[i] = place_in_town(&seed, corner, SPAN);
        add_ball(i);
    }
    size_t found = 0;
    for (int frame = 0; frame < 160; frame++) {
        bool busy_spell = frame >= 100 && frame < 120;
        change_some(&seed, busy_spell ? 1100 : counts[random_below(&seed, COUNT_OF(counts))]);
        assert_ok(frame == 80 ? upk_scene_index(scene) : upk_scene_commit(scene));
        found += check_box(&seed);
    }
    assert_true(found > 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(answers_stay_right_while_few_or_many_or_all_come_go_drift_and_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
