#include "tests/conformance/drawing.h"

enum {
    SCATTERED = 40
};

void drawing_init(drawing *it, upk_clip clip)
{
    *it = (drawing){
        look_at((upk_vec3){0}, (upk_vec3){0, 0, -1}),
        perspective(60, (double)SCREEN_WIDTH / SCREEN_HEIGHT, 1, 100, clip, false),
        {SCREEN_WIDTH, SCREEN_HEIGHT, .view_matrix = it->to_eye.m, it->projection.m, clip}};
}

void drawing_for_pass(drawing *shown, const drawing *it, const upk_view *view,
                      const upk_query *query)
{
    static quad quads[2048];
    assert_true(it->count <= COUNT_OF(quads));
    *shown = (drawing){it->to_eye, it->projection, *view, quads};
    if (view->view_matrix)
        memcpy(shown->to_eye.m, view->view_matrix, sizeof shown->to_eye.m);
    if (view->projection)
        memcpy(shown->projection.m, view->projection, sizeof shown->projection.m);
    for (const quad *q = it->quads; q < it->quads + it->count; q++) {
        quads[shown->count] = *q;
        quads[shown->count].id = upk_query_role(query, q->id, q->layers);
        shown->count += quads[shown->count].id != UPK_NONE;
    }
}

void drawing_scatter(drawing *it, uint64_t seed)
{
    static quad quads[SCATTERED];
    for (int i = 0; i < SCATTERED; i++) {
        quads[i].id = i % 9 == 8 ? UPK_BLOCKER : i % 7 == 6 ? quads[i - 1].id : random_bits(&seed);
        for (int axis = 0; axis < 3; axis++) {
            quads[i].corner[axis] = random_between(&seed, -8, 6) - (axis == 2 ? 16.0F : 0);
            quads[i].across[axis] = random_between(&seed, -1.5F, 1.5F) + (axis == 0 ? 3.0F : 0);
            quads[i].up[axis] = random_between(&seed, -1.5F, 1.5F) + (axis == 1 ? 3.0F : 0);
        }
    }
    it->quads = quads;
    it->count = SCATTERED;
    it->to_eye = look_at((upk_vec3){3, 2, 1}, (upk_vec3){0, 0, -16});
}

quad quad_facing(upk_id id, float size, float z)
{
    return (quad){id, {-size, -size, z}, {2 * size, 0, 0}, {0, 2 * size, 0}};
}

quad quad_on_pixels(const drawing *it, upk_id id, upk_irect pixels, float z)
{
    float left = (float)pixels.x - (float)it->view.width / 2;
    float bottom = (float)it->view.height / 2 - (float)(pixels.y + pixels.height);
    return (quad){id, {left, bottom, z}, {(float)pixels.width}, {0, (float)pixels.height}};
}
