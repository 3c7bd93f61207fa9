/* The same random scenes, as triangles in the world, given to Embree and to the GPU. */
#include "tests/scene/jumble.h"

#include "common/headless.h"
#include "common/program.h"
#include "soup.frag.glsl.h"
#include "soup.vert.glsl.h"

#include <embree3/rtcore.h>

enum {
    CORNERS = 3 * JUMBLE_TRIANGLES
};

static jumble mess;
static float world[JUMBLE_INSTANCES + 1][CORNERS]
                  [3]; /* one more, since Embree reads past the end */

static void make_world(uint64_t seed)
{
    jumble_make(&mess, seed, (upk_vec3){0});
    for (int i = 0; i < JUMBLE_INSTANCES * CORNERS; i++) {
        upk_vec3 corner = jumble_corner(&mess, i / CORNERS, i % CORNERS);
        memcpy(world[i / CORNERS][i % CORNERS],
               (float[]){(float)corner.x, (float)corner.y, (float)corner.z}, sizeof **world);
    }
}

static bool is_near_an_edge(upk_vec2 weights, double margin)
{
    return fmin(fmin(weights.x, weights.y), 1 - weights.x - weights.y) < margin;
}

static RTCScene make_embree_scene(RTCDevice device)
{
    static unsigned indices[CORNERS + 1];
    for (unsigned i = 0; i < CORNERS; i++)
        indices[i] = i;
    RTCScene peer = rtcNewScene(device);
    for (unsigned i = 0; i < JUMBLE_INSTANCES; i++) {
        RTCGeometry soup = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcSetSharedGeometryBuffer(soup, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, world[i], 0,
                                   12, CORNERS);
        rtcSetSharedGeometryBuffer(soup, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, indices, 0, 12,
                                   JUMBLE_TRIANGLES);
        rtcCommitGeometry(soup);
        if (mess.instances[i].desc.id)
            rtcAttachGeometryByID(peer, soup, i);
        rtcReleaseGeometry(soup);
    }
    rtcCommitScene(peer);
    return peer;
}

TEST(rays_agree_with_embree_away_from_edges)
{
    RTCDevice device = rtcNewDevice("threads=1");
    int compared = 0;
    for (uint64_t round = 0, seed = 0; round < 4; round++) {
        make_world(round);
        RTCScene peer = make_embree_scene(device);
        for (int i = 0; i < 3000; i++) {
            upk_ray ray = jumble_random_ray(&mess, &seed);
            struct RTCIntersectContext context;
            struct RTCRayHit cast = {{(float)ray.origin.x, (float)ray.origin.y, (float)ray.origin.z,
                                      0, (float)ray.direction.x, (float)ray.direction.y,
                                      (float)ray.direction.z, 0, (float)ray.range, ~0U},
                                     {.geomID = RTC_INVALID_GEOMETRY_ID}};
            rtcInitIntersectContext(&context);
            rtcIntersect1(peer, &context, &cast);
            upk_hit hit;
            assert_ok(upk_scene_cast(scene, NULL, &ray, 1, &hit, result));
            bool found = cast.hit.geomID != RTC_INVALID_GEOMETRY_ID;
            if ((hit.id && is_near_an_edge(hit.barycentric, 1e-3)) ||
                (found && is_near_an_edge((upk_vec2){cast.hit.u, cast.hit.v}, 1e-3)))
                continue;
            assert_int_equal(hit.instance, found ? mess.instances[cast.hit.geomID].handle : 0);
            assert_near(hit.distance, found ? cast.ray.tfar : 0, 2e-3);
            /* All of a flattened instance's triangles are equally near. */
            assert_true(!found || cast.hit.geomID % 11 == 5 || hit.primitive == cast.hit.primID);
            compared += found;
        }
        rtcReleaseScene(peer);
    }
    rtcReleaseDevice(device);
    assert_true(compared > 3000);
}

static upk_id id_at(const upk_view *view, upk_vec2 at)
{
    assert_ok(upk_scene_pick(scene, view, &(upk_query){.at = at}, result));
    return upk_result_count(result) ? hit_at(result, 0)->id : UPK_NONE;
}

/* Whether the pixel shows the same when the picture is nudged by a sixteenth of a pixel. */
static bool is_settled(int x, int y, upk_id id)
{
    upk_view fine = mess.view;
    fine.width *= 17;
    fine.height *= 17;
    bool settled = true;
    for (int dy = 7; dy <= 9; dy++)
        for (int dx = 7; dx <= 9; dx++)
            settled &= id_at(&fine, (upk_vec2){17 * x + dx, 17 * y + dy}) == id;
    return settled;
}

/* A GPU snaps corners to a grid, so it can catch a sliver that passes between those nudges. */
static bool grazes_its_triangle(const upk_hit *hit)
{
    bool grazes = false;
    for (int i = 0; hit && i < 3 * JUMBLE_INSTANCES; i++) {
        int first = 3 * (int)hit->primitive;
        upk_vec2 a, b;
        if (mess.instances[i / 3].desc.id != hit->id ||
            upk_view_project(&mess.view, jumble_corner(&mess, i / 3, first + i % 3), &a) ||
            upk_view_project(&mess.view, jumble_corner(&mess, i / 3, first + (i + 1) % 3), &b))
            continue;
        double area =
            (b.x - a.x) * (hit->pixel.y + 0.5 - a.y) - (b.y - a.y) * (hit->pixel.x + 0.5 - a.x);
        grazes |= fabs(area) < hypot(b.x - a.x, b.y - a.y) / 128;
    }
    return grazes;
}

static void draw_world(GLuint program)
{
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, false, mess.to_eye.m);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, false, mess.projection.m);
    glBufferData(GL_ARRAY_BUFFER, sizeof world, world, GL_STREAM_DRAW);
    for (int i = 0; i < JUMBLE_INSTANCES; i++) {
        upk_id id = mess.instances[i].desc.id;
        glUniform2ui(glGetUniformLocation(program, "id"), (GLuint)id, (GLuint)(id >> 32));
        glDrawArrays(GL_TRIANGLES, i * CORNERS, CORNERS);
    }
}

TEST(pixels_agree_with_the_gpu_away_from_edges)
{
    headless context;
    upk_gl *gl;
    assert_null(headless_open(&context, HEADLESS_GL_CORE));
    assert_ok(
        upk_gl_create(&(upk_gl_desc){headless_get_proc_address, .queue.reach = JUMBLE_WIDTH}, &gl));
    GLuint program = program_create(
               &(program_desc){NULL, NULL, upk_gl_glsl(gl), soup_vert_glsl, soup_frag_glsl}),
           names[2];
    glUseProgram(program);
    glGenVertexArrays(1, &names[0]);
    glBindVertexArray(names[0]);
    glGenBuffers(1, &names[1]);
    glBindBuffer(GL_ARRAY_BUFFER, names[1]);
    glVertexAttribPointer(0, 3, GL_FLOAT, false, 0, NULL);
    glEnableVertexAttribArray(0);

    int compared = 0;
    for (uint64_t round = 0; round < 2; round++) {
        make_world(round);
        assert_ok(upk_queue_hover(upk_gl_queue(gl), &(upk_query){0}, NULL));
        while (upk_queue_wait(upk_gl_queue(gl), result) == UPK_NOT_DRAWN)
            while (upk_gl_next_pass(gl, &mess.view))
                draw_world(program);
        for (int i = 0; i < JUMBLE_WIDTH * JUMBLE_HEIGHT; i += 2) {
            int x = i % JUMBLE_WIDTH, y = i / JUMBLE_WIDTH;
            upk_id id = id_at(&mess.view, (upk_vec2){x, y});
            if (!is_settled(x, y, id))
                continue;
            assert_ok(
                upk_queue_peek(upk_gl_queue(gl), &mess.view, &(upk_query){.at = {x, y}}, result));
            if (grazes_its_triangle(upk_result_hit(result, 0)))
                continue;
            assert_int_equal(upk_result_count(result) ? hit_at(result, 0)->id : UPK_NONE, id);
            compared += id != UPK_NONE;
        }
    }
    assert_true(compared > 1000);
    upk_gl_destroy(gl);
    headless_close(&context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(rays_agree_with_embree_away_from_edges, scene_set_up,
                                        scene_tear_down),
        cmocka_unit_test_setup_teardown(pixels_agree_with_the_gpu_away_from_edges, scene_set_up,
                                        scene_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
