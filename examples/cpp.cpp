/* Picking from C++17, and with braces from C++20. It needs no exceptions and no RTTI. */
#include <underpick/underpick.hpp>

#include "expect.h"

#include <vector>

static const upk_id crate = 1, barrel = 2;

/* Looks down -z from the origin, with 90 degrees from top to bottom and no far plane. */
static const float projection[16] = {0.75F, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2F, 0};

static upk::scene make_scene()
{
    upk::scene scene;
    check(upk_scene_create(nullptr, scene.out()));

    upk_geometry_desc box{};
    box.type = UPK_GEOMETRY_BOX;
    box.half_size = {1, 1, 1};
    upk_instance_desc placed{};
    check(upk_scene_add_geometry(scene, box, &placed.geometry));
    for (upk_id id : {crate, barrel}) {
        placed.id = id;
        placed.position.z -= 5;
        check(upk_scene_add_instances(scene, placed, nullptr));
    }
    check(upk_scene_commit(scene));
    return scene;
}

static std::vector<upk_id> all_under(const upk::scene &scene, const upk_view &view, upk_vec2 mouse,
                                     upk::result &result)
{
    upk_query click{};
    click.at = mouse;
    click.through = true;
    check(upk_scene_pick(scene, view, click, result));

    std::vector<upk_id> found;
    for (const upk_hit &hit : result)
        found.push_back(hit.id);
    return found;
}

#if __cplusplus >= 202002L
/* Under -Wextra, compilers warn of each field that is left to its default. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

static void pick_with_braces(const upk::scene &scene, const upk_view &view, upk::result &result)
{
    check(upk_scene_pick(scene, view, {.at = {400, 300}, .radius = 4}, result));
    expect("click", result, crate);

    upk_ray aim = {.direction = {0, 0, -1}};
    check(upk_scene_pick(scene, nullptr, {.shape = UPK_SHAPE_RAY, .ray = aim, .ignore = crate},
                         result));
    expect("shot", result, barrel);
}
#endif

int main()
{
    upk::scene scene = make_scene();
    upk::result result;
    check(upk_result_create(nullptr, result.out()));

    upk_view view{};
    view.width = 800;
    view.height = 600;
    view.projection = projection;
    view.clip = UPK_CLIP_GL;
#if __cplusplus >= 202002L
    pick_with_braces(scene, view, result);
#endif
    return all_under(scene, view, {400, 300}, result) == std::vector<upk_id>{crate, barrel} ? 0 : 1;
}
