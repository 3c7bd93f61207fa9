/* Roles for one query, and areas by centre, against scenes that are set up to match. */
#include "tests/scene/worlds.h"

TEST(a_role_for_one_query_answers_as_the_same_role_in_the_scene_does)
{
    static jumble it;
    upk_selection *ignored;
    upk_result *wanted;
    assert_ok(upk_selection_create(NULL, &ignored));
    assert_ok(upk_result_create(NULL, &wanted));
    assert_ok(upk_selection_apply(ignored, UPK_SELECT_ADD, (upk_id[]){2, 3, 9, 20, 21, 33, 40}, 7));
    jumble_make(&it, 5, (upk_vec3){0});
    uint64_t seed = 5;
    size_t hits = 0, blocked = 0;
    for (int i = 0; i < 200; i++) {
        upk_vec2 points[8];
        upk_query plain = random_query(&seed, i, JUMBLE_WIDTH, JUMBLE_HEIGHT, points);
        if (i % 5 == 4)
            plain = (upk_query){UPK_SHAPE_RAY, .ray = jumble_random_ray(&it, &seed)};
        plain.through = i % 7 == 0;
        upk_query query = plain;
        query.ignored = ignored;
        query.layers = i % 3 ? 0 : 1;
        query.blocker_layers = 4;
        query.only = i % 9 ? 0 : 8;
        for (int pass = 0; pass < 2; pass++) {
            for (int j = 0; j < JUMBLE_INSTANCES; j++) {
                upk_id id = it.instances[j].desc.id;
                if (pass && upk_selection_has(ignored, id))
                    id = UPK_NONE;
                else if (pass && id && (it.instances[j].desc.layers || (query.only && id != 8)))
                    id = UPK_BLOCKER;
                assert_ok(upk_scene_set_id(scene, it.instances[j].handle, id));
                if (pass && !plain.through)
                    assert_int_equal(upk_query_role(&query, it.instances[j].desc.id,
                                                    it.instances[j].desc.layers),
                                     id);
            }
            assert_ok(upk_scene_commit(scene));
            assert_ok(
                upk_scene_pick(scene, &it.view, pass ? &plain : &query, pass ? wanted : result));
        }
        check_ids(result, upk_result_ids(wanted), upk_result_count(wanted), __FILE__, __LINE__);
        assert_int_equal(!upk_result_blocker(result), !upk_result_blocker(wanted));
        hits += upk_result_count(result);
        blocked += upk_result_blocker(result) != NULL;
    }
    assert_true(hits > 400 && blocked > 10);
    upk_selection_destroy(ignored);
    upk_result_destroy(wanted);
}

enum {
    UNITS = 3000
};

static upk_instance handles[UNITS];
static upk_vec3 places[UNITS];

/* Every tenth shares the id of the one before, and every seventh is on another layer. */
static upk_id id_of_unit(int unit)
{
    return (upk_id)unit + (unit % 10 != 9);
}

static size_t check_centres(const upk_view *view, upk_query query)
{
    static bool wanted[UNITS + 2];
    memset(wanted, 0, sizeof wanted);
    size_t count = 0;
    for (int i = 0; i < UNITS; i++) {
        upk_vec2 at;
        double offset;
        if (!handles[i] || (query.layers && i % 7 == 0) || upk_view_project(view, places[i], &at) ||
            !(at.x >= 0 && at.y >= 0 && at.x < view->width && at.y < view->height) ||
            !query_holds(&query, (int)at.x, (int)at.y, &offset))
            continue;
        count += !wanted[id_of_unit(i)];
        wanted[id_of_unit(i)] = true;
    }
    assert_ok(upk_scene_pick(scene, view, &query, result));
    assert_int_equal(upk_result_count(result), count);
    assert_int_equal(!upk_result_hit(result, 0), !count || query.find);
    for (size_t i = 0; i < count; i++) {
        assert_true(wanted[upk_result_ids(result)[i]]);
        wanted[upk_result_ids(result)[i]] = false;
    }
    return count;
}

TEST(a_see_through_area_by_centres_has_each_id_whose_centre_is_in_it_once)
{
    for (int far = 0; far < 2; far++) {
        start_again();
        upk_vec3 corner = {far * 6e6, 0, far * -4e6};
        upk_geometry cube = add_cube();
        uint64_t seed = 1;
        for (int i = 0; i < UNITS; i++) {
            places[i] = place_in_town(&seed, corner, 200);
            handles[i] = put(cube, id_of_unit(i), (upk_vec3){3, 3, 3}, places[i]);
            assert_ok(upk_scene_set_layers(scene, handles[i], i % 7 ? 1 : 2));
        }
        add_instance((upk_instance_desc){add_geometry((upk_geometry_desc){UPK_GEOMETRY_PLANE}),
                                         9999, .position = places[0]});
        upk_view view = view_of_town(corner, 200);
        size_t found = 0;
        for (int i = 0; i < 80; i++) {
            for (int j = 0; i == 40 && j < UNITS; j++)
                places[j].x += 1;
            if (i == 40)
                assert_ok(upk_scene_move_instances(scene, &(upk_move){handles, UNITS, places}));
            if (i > 40) {
                assert_ok(upk_scene_remove_instances(scene, &handles[i], 1));
                handles[i] = 0;
            }
            assert_ok(upk_scene_commit(scene));
            upk_vec2 points[8];
            upk_query query = random_query(&seed, 2 + i % 2, view.width, view.height, points);
            query.through = query.centres = true;
            query.layers = i % 5 == 0;
            query.find = i % 3 ? UPK_FIND_IDS : UPK_FIND_THINGS;
            found += check_centres(&view, query);
        }
        assert_true(found > 10000);
    }
}

TEST(a_visible_area_by_centres_leaves_out_what_is_hidden_and_what_only_reaches_into_it)
{
    upk_geometry square = add_geometry(square_desc());
    add_instance((upk_instance_desc){square, 1});
    add_instance((upk_instance_desc){square, 2, 0, scaling(0.5F, 0.5F, 1).m, {0, 0, -1}});
    add_instance((upk_instance_desc){square, 3, .position.x = 2.5});
    add_instance((upk_instance_desc){square, 4, .position.x = -1.9});
    upk_view view = flat_view();
    upk_query query = {UPK_SHAPE_RECT, {30, 30}, {70, 70}, .centres = true};
    assert_ok(upk_scene_pick(scene, &view, &query, result));
    assert_ids(result, 1, 4);
    query.through = true;
    assert_ok(upk_scene_pick(scene, &view, &query, result));
    assert_ids(result, 1, 2, 4);
    assert_vec3(hit_at(result, 2)->position, -1.9, 0, 0, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_role_for_one_query_answers_as_the_same_role_in_the_scene_does),
        SCENE_TEST(a_see_through_area_by_centres_has_each_id_whose_centre_is_in_it_once),
        SCENE_TEST(
            a_visible_area_by_centres_leaves_out_what_is_hidden_and_what_only_reaches_into_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
