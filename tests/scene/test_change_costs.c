/* A change costs what changed, and no run of changes leaves picks slow. UPK_SHOW_WORK=1 prints the
 * steps that are counted. */
#include "tests/scene/steps.h"

enum {
    TOWN = 30000,
    SPAN = 250,
    CLICKS = 300,
    COMMIT_STEPS = 9000, /* the most that any commit may take when little has changed */
    FRAMES_TO_MEND = 40
};

static const upk_vec3 origin = {0}, one = {1, 1, 1};
static upk_instance handles[TOWN];
static upk_vec3 positions[TOWN];
static upk_geometry cube;

static double steps_of_clicks(upk_vec3 corner)
{
    upk_view view = view_of_town(corner, SPAN);
    return steps_of_picks(&view, (upk_query){0}, CLICKS);
}

static double steps_of_commit(void)
{
    take_work();
    assert_ok(upk_scene_commit(scene));
    return (double)take_steps();
}

static double build_town(void)
{
    cube = add_cube();
    put_town(cube, TOWN, 1, origin, SPAN, handles);
    assert_ok(upk_scene_commit(scene));
    uint64_t seed = 1;
    for (int i = 0; i < TOWN; i++)
        positions[i] = place_in_town(&seed, origin, SPAN);
    return steps_of_clicks(origin);
}

static void move(int first, int count)
{
    assert_ok(upk_scene_move_instances(
        scene, &(upk_move){handles + first, (size_t)count, positions + first}));
}

static void scatter(uint64_t *seed, int first, int count, upk_vec3 corner)
{
    for (int i = first; i < first + count; i++)
        positions[i] = place_in_town(seed, corner, SPAN);
    move(first, count);
}

static void pass_quiet_frames(void)
{
    double longest = 0;
    for (int frame = 0; frame < FRAMES_TO_MEND; frame++)
        longest = fmax(longest, steps_of_commit());
    assert_at_most(longest, COMMIT_STEPS);
}

TEST(one_instance_going_and_one_coming_in_every_frame_leaves_picks_quick)
{
    double fresh = build_town(), worst = 0, longest = 0;
    uint64_t seed = 2;
    size_t warm = 0;
    for (int frame = 1; frame <= 3 * TOWN; frame++) {
        int i = random_below(&seed, TOWN);
        assert_ok(upk_scene_remove_instances(scene, &handles[i], 1));
        handles[i] = put(cube, (upk_id)i + 1, one, place_in_town(&seed, origin, SPAN));
        longest = fmax(longest, steps_of_commit());
        worst = frame % (TOWN / 10) ? worst : fmax(worst, steps_of_clicks(origin));
        warm = frame == TOWN / 10 ? books.allocations : warm;
    }
    assert_at_most(worst, 1.4 * fresh);
    assert_at_most(longest, COMMIT_STEPS / 4.0);
    assert_int_equal(books.allocations, warm);
}

TEST(things_that_respawn_or_wander_for_an_hour_leave_picks_quick)
{
    double fresh = build_town();
    uint64_t seed = 2;
    for (int frame = 0; frame < 1000; frame++) {
        scatter(&seed, random_below(&seed, TOWN - 60), 60, origin);
        assert_ok(upk_scene_commit(scene));
    }
    assert_at_most(steps_of_clicks(origin), 1.4 * fresh);

    for (int frame = 0; frame < 1500; frame++) {
        int first = frame % 30 * (TOWN / 30);
        for (int i = first; i < first + TOWN / 30; i++) {
            positions[i].x = fmod(positions[i].x + SPAN + (i % 7 - 3) * 0.2, SPAN);
            positions[i].z = fmod(positions[i].z + SPAN + (i % 5 - 2) * 0.2, SPAN);
        }
        move(first, TOWN / 30);
        assert_ok(upk_scene_commit(scene));
    }
    assert_at_most(steps_of_clicks(origin), 1.5 * fresh);
}

TEST(instances_made_at_the_origin_and_then_placed_are_sorted_a_bounded_piece_at_a_time)
{
    double fresh = build_town();
    for (int per_frame = 100; per_frame <= TOWN; per_frame *= TOWN / 100) {
        start_again();
        put_town(add_cube(), TOWN, 1, origin, 0, handles);
        assert_ok(upk_scene_commit(scene));
        for (int first = 0; first < TOWN; first += per_frame) {
            move(first, per_frame);
            assert_ok(upk_scene_commit(scene));
        }
        pass_quiet_frames();
        assert_at_most(steps_of_clicks(origin), 1.4 * fresh);
    }
}

TEST(a_world_that_is_streamed_in_along_a_road_stays_balanced)
{
    double fresh = build_town();
    start_again();
    cube = add_cube();
    uint64_t seed = 2;
    for (int i = 0; i < 3 * TOWN; i++) {
        if (i >= TOWN)
            assert_ok(upk_scene_remove_instances(scene, &handles[i % TOWN], 1));
        upk_vec3 at = place_in_town(&seed, origin, SPAN);
        at.x = (double)SPAN * i / TOWN;
        handles[i % TOWN] = put(cube, (upk_id)i + 1, one, at);
        if (i % 50 == 49)
            assert_ok(upk_scene_commit(scene));
    }
    assert_at_most(steps_of_clicks((upk_vec3){2 * SPAN}), 1.4 * fresh);
}

TEST(while_many_move_picks_scan_only_those_and_commits_cost_next_to_nothing)
{
    double fresh = build_town(), longest = 0;
    uint64_t seed = 2;
    for (int frame = 0; frame < 20 + FRAMES_TO_MEND; frame++) {
        scatter(&seed, 0, frame < 20 ? TOWN : TOWN / 5, origin);
        double steps = steps_of_commit();
        longest = frame < 20 ? fmax(longest, steps) : longest;
        if (frame == 20) /* some rest, so that those which have stopped are told from the others */
            assert_ok(upk_scene_commit(scene));
    }
    assert_at_most(longest, 10);
    /* A scan counts a step for every 16. */
    assert_at_most(steps_of_clicks(origin), 2 * fresh + TOWN / 5.0 / 16);
}

TEST(a_scan_is_as_sharp_far_from_the_origin_as_near_it)
{
    build_town();
    double steps[2];
    for (int away = 0; away < 2; away++) {
        upk_vec3 corner = {away * 3.8e8, 0, away * -2e8};
        uint64_t seed = 2;
        scatter(&seed, 0, TOWN, corner);
        assert_ok(upk_scene_commit(scene));
        steps[away] = steps_of_clicks(corner);
    }
    assert_at_most(steps[1], 1.05 * steps[0]);
}

TEST(a_refit_costs_its_own_mesh_and_its_own_instances)
{
    build_town();
    upk_geometry posed = add_cube();
    put(posed, TOWN + 1, one, (upk_vec3){100, 0, 100});
    assert_ok(upk_scene_commit(scene));
    take_work();
    assert_ok(upk_scene_refit(scene, posed, NULL));
    assert_ok(upk_scene_commit(scene));
    assert_at_most(take_steps(), 60);
}

TEST(a_small_geometry_over_a_large_buffer_reads_only_its_own_vertices)
{
    static float buffer[100000][3] = {[5] = {1}, [6] = {0, 1}, [99999] = {NAN}};
    static const uint32_t indices[] = {4, 5, 6};
    take_work();
    upk_geometry part = add_geometry(
        (upk_geometry_desc){UPK_GEOMETRY_TRIANGLES, buffer[0], 0, 100000, indices, NULL, 3});
    assert_ok(upk_scene_refit(scene, part, NULL));
    assert_at_most(take_steps(), 20);
    add_instance((upk_instance_desc){part, 1});
    assert_non_null(cast_ray((upk_vec3){0.2, 0.2, 1}, (upk_vec3){0, 0, -1}));
}

TEST(a_pile_on_one_spot_can_be_added_and_removed_one_at_a_time)
{
    cube = add_cube();
    take_work();
    for (int i = 0; i < TOWN; i++) {
        handles[i] = put(cube, 1, one, origin);
        assert_ok(upk_scene_commit(scene));
    }
    for (int i = 0; i < TOWN; i++)
        assert_ok(upk_scene_remove_instances(scene, &handles[i], 1));
    assert_at_most((double)take_steps() / TOWN, 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(one_instance_going_and_one_coming_in_every_frame_leaves_picks_quick),
        SCENE_TEST(things_that_respawn_or_wander_for_an_hour_leave_picks_quick),
        SCENE_TEST(
            instances_made_at_the_origin_and_then_placed_are_sorted_a_bounded_piece_at_a_time),
        SCENE_TEST(a_world_that_is_streamed_in_along_a_road_stays_balanced),
        SCENE_TEST(while_many_move_picks_scan_only_those_and_commits_cost_next_to_nothing),
        SCENE_TEST(a_scan_is_as_sharp_far_from_the_origin_as_near_it),
        SCENE_TEST(a_refit_costs_its_own_mesh_and_its_own_instances),
        SCENE_TEST(a_small_geometry_over_a_large_buffer_reads_only_its_own_vertices),
        SCENE_TEST(a_pile_on_one_spot_can_be_added_and_removed_one_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
