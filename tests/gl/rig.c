/* The conformance suite's rig for OpenGL. Each frame starts from hostile state, and must end in it.
 */
#include "tests/conformance/rig.h"

#include "tests/gl/world.h"

static world w;
static upk_ivec2 source_size;
static bool context_answers;

/* A lost context signals its fences, but answers no question. */
static void GLAPIENTRY get_unless_lost(GLenum name, GLint *values)
{
    if (context_answers)
        glGetIntegerv(name, values);
}

int rig_set_up(void **state)
{
    int failure = driver_set_up(state);
    driver_replace("glGetIntegerv", (upk_gl_function)get_unless_lost);
    return failure;
}

int rig_tear_down(void **state)
{
    return driver_tear_down(state);
}

static void use_fine_mesh(void)
{
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    static float mesh[256][6][2];
    for (int cell = 0; cell < 256; cell++)
        for (int i = 0; i < 12; i++) {
            int line = (i % 2 ? cell / 16 : cell % 16) + corners[i / 2][i % 2];
            mesh[cell][i / 2][i % 2] = (float)line / 16;
        }
    w.mesh = mesh[0][0];
    w.mesh_vertices = 6 * 256;
}

bool rig_open(const rig_desc *desc, rig_facts *facts)
{
    bool writes_depth = driver_is_at_least(0, 30);
    const char *const defines[] = {
        [FINE_MESH] = "#define CUT (position.z > 0.0)", /* only so that a varying is read */
        [SKINNED] =
            "#define DEFORM position.x += 20.0; position.xy = vec2(-position.y, position.x)",
        [CUT_OUT] = "#define CUT (position.z > -6.0 && position.x > 0.0)",
        [LOGARITHMIC] = writes_depth ? "#define DEPTH (log(-position.z) / log(1e6))" : NULL};
    context_answers = true;
    if (!world_open_way_with(&w, desc->way, defines[desc->effect], desc->allocator))
        return false;
    source_size = (upk_ivec2){w.drawing.view.width, w.drawing.view.height};
    if (desc->effect == FINE_MESH)
        use_fine_mesh();
    if (desc->cull)
        glEnable(GL_CULL_FACE);
    const upk_gl_info *info = upk_gl_get_info(w.gl);
    *facts = (rig_facts){w.queue,          UPK_CLIP_GL,    info->positions,
                         info->primitives, w.desc.through, writes_depth};
    return true;
}

void rig_close(void)
{
    context_answers = true;
    world_close(&w);
}

static void draw_source(void)
{
    upk_ivec2 size = {w.drawing.view.width, w.drawing.view.height};
    if (size.x == source_size.x && size.y == source_size.y)
        world_draw_source(&w);
    else
        world_make_source(&w, GL_RGBA32UI, GL_DEPTH_COMPONENT32F, 0, true);
    source_size = size;
}

void rig_run(const drawing *it)
{
    w.drawing = *it;
    if (w.desc.method == UPK_GL_CAPTURE)
        draw_source();
    world_run(&w);
}

void rig_finish(void)
{
    driver_finish_frame();
}

void rig_lose_frame(const drawing *it)
{
    rig_run(it);
    context_answers = false;
}

void rig_lose_device(void)
{
    upk_gl_context_lost(w.gl);
}
