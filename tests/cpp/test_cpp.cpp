#include <underpick/underpick.hpp>

#include <type_traits>
#include <vector>

#include "tests/support/check.h"

extern "C" {
#include "common/drivers.h"
#include "common/headless.h"
}

template <class Scene> constexpr bool can_destroy = requires(Scene scene)
{
    upk_scene_destroy(scene);
};

static_assert(can_destroy<upk_scene *> && !can_destroy<upk::scene &>);
static_assert(std::is_convertible_v<upk::scene &, const upk_scene *>);
static_assert(!std::is_convertible_v<upk::scene, upk_scene *>);
static_assert(!std::is_copy_constructible_v<upk::scene> &&
              std::is_nothrow_move_constructible_v<upk::scene>);
static_assert(sizeof(upk::scene) == sizeof(upk_scene *));
static_assert(std::forward_iterator<upk::items<upk_hit>::iterator>);

using id_list = std::vector<upk_id>;

template <class Range> static id_list ids_of(const Range &range)
{
    id_list found;
    for (const auto &item : range)
        found.push_back(item.id);
    return found;
}

static id_list listed(upk::id_span ids)
{
    assert_int_equal(ids.size(), ids.end() - ids.begin());
    return {ids.begin(), ids.end()};
}

TEST(a_handle_destroys_its_object_once_however_it_is_moved_or_replaced)
{
    ledger books = {};
    {
        upk::selection first, second;
        assert_ok(upk_selection_create(ledger_allocator(&books), first.out()));
        size_t each = books.bytes;
        assert_ok(upk_selection_create(ledger_allocator(&books), first.out()));
        assert_int_equal(books.bytes, each);

        upk_selection *object = first;
        assert_ok(upk_selection_create(ledger_allocator(&books), second.out()));
        second = std::move(first);
        assert_int_equal(books.bytes, each);
        upk::selection &same = second;
        second = std::move(same);
        upk::selection third = std::move(second);
        upk::selection adopted(third.release());
        assert_null(third.get());
        assert_ptr_equal(adopted.get(), object);
        assert_int_equal(books.bytes, each);
    }
    assert_int_equal(books.bytes, 0);
}

TEST(a_create_that_fails_leaves_an_empty_handle)
{
    ledger books = {.fail_at = 1};
    upk::scene scene;
    assert_status(upk_scene_create({.allocator = ledger_allocator(&books)}, scene.out()),
                  UPK_NO_MEMORY);
    assert_null(scene.get());
}

TEST(a_for_walks_hits_crossings_elements_and_ids_and_nothing_of_a_miss)
{
    upk::scene scene;
    upk::result result;
    upk_geometry box = 0;
    assert_ok(upk_scene_create(nullptr, scene.out()));
    assert_ok(upk_result_create(nullptr, result.out()));
    assert_ok(
        upk_scene_add_geometry(scene, {.type = UPK_GEOMETRY_BOX, .half_size = {1, 1, 1}}, &box));
    assert_ok(upk_scene_add_instances(scene, {.geometry = box, .id = 2, .position = {0, 0, -5}},
                                      nullptr));
    assert_ok(upk_scene_add_instances(scene, {.geometry = box, .id = 1, .position = {0, 0, -9}},
                                      nullptr));
    assert_ok(upk_scene_commit(scene));
    matrix lens = perspective(60, 1, 1, 100, UPK_CLIP_GL, false);
    upk_view view = {.width = 100, .height = 100, .projection = lens.m, .clip = UPK_CLIP_GL};

    assert_ok(upk_scene_pick(
        scene, view, {.at = {52, 51}, .through = true, .find = UPK_FIND_CROSSINGS}, result));
    assert_true(ids_of(result) == id_list({2, 1}));
    assert_true(ids_of(upk::crossings(result)) == id_list({2, 2, 1, 1}));
    auto hit = upk::hits(result).begin();
    assert_int_equal(hit++->id, 2);
    assert_int_equal(hit->id, 1);

    upk_query all = {
        .shape = UPK_SHAPE_RECT, .to = {100, 100}, .through = true, .find = UPK_FIND_VERTICES};
    assert_ok(upk_scene_pick(scene, view, all, result));
    assert_true(ids_of(upk::elements(result)) == id_list({1, 2}));

    all.find = UPK_FIND_IDS;
    assert_ok(upk_scene_pick(scene, view, all, result));
    assert_true(ids_of(result).empty());
    upk::selection chosen;
    assert_ok(upk_selection_create(nullptr, chosen.out()));
    assert_ok(upk_selection_apply(chosen, UPK_SELECT_ADD, upk_result_ids(result), 2));
    assert_true(listed(upk::ids(chosen)) == listed(upk::ids(result)));
    assert_int_equal(upk::ids(chosen).size(), 2);

    assert_ok(upk_scene_pick(scene, view, {.at = {1, 1}}, result));
    assert_true(ids_of(result).empty() && listed(upk::ids(result)).empty());
}

TEST(a_back_end_whose_header_comes_later_is_owned_and_takes_braces)
{
    headless context;
    assert_true(drivers_choose("llvmpipe"));
    assert_null(headless_open(&context, HEADLESS_GL_CORE));
    assert_ok(upk_gl_self_test_wait({.get_proc_address = headless_get_proc_address}));
    ledger books = {};
    upk::gl gl;
    assert_ok(upk_gl_create({.get_proc_address = headless_get_proc_address,
                             .queue = {.allocator = ledger_allocator(&books)}},
                            gl.out()));
    assert_ok(upk_queue_request(upk_gl_queue(gl), {.at = {3, 4}}, nullptr));
    int passes = 0;
    while (const upk_gl_pass *pass = upk_gl_next_pass(gl, {.width = 8, .height = 8})) {
        assert_int_equal(pass->query->at.y, 4);
        passes++;
    }
    assert_int_equal(passes, 1);
    gl.reset();
    assert_int_equal(books.bytes, 0);
    headless_close(&context);
}

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(a_handle_destroys_its_object_once_however_it_is_moved_or_replaced),
        cmocka_unit_test(a_create_that_fails_leaves_an_empty_handle),
        cmocka_unit_test(a_for_walks_hits_crossings_elements_and_ids_and_nothing_of_a_miss),
        cmocka_unit_test(a_back_end_whose_header_comes_later_is_owned_and_takes_braces),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
