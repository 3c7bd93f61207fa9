/* The conformance suite's rig for OpenGL. Each frame starts from hostile state, and must end in it.
 */
#include "tests/conformance/rig.h"

#include "tests/gl/quad_state.h"

static world w, full_size;
static upk_ivec2 source_size;
static bool context_answers;

/* A lost context signals its fences, but answers no question. */
static void GLAPIENTRY get_unless_lost(GLenum name, GLint *values)
{
    if (context_answers)
        glGetIntegerv(name, values);
}

static GLboolean GLAPIENTRY is_sync_unless_lost(GLsync fence)
{
    return context_answers && glIsSync(fence);
}

/* The names that the picker has made, deleted or not. */
typedef struct name_list {
    GLuint names[4096];
    size_t count;
} name_list;

static name_list buffers, renderbuffers;

static void note_name(name_list *list, GLuint name)
{
    assert_true(list->count < COUNT_OF(list->names));
    list->names[list->count++] = name;
}

static void GLAPIENTRY make_buffer(GLsizei count, GLuint *name)
{
    glGenBuffers(count, name);
    note_name(&buffers, *name);
}

static void GLAPIENTRY make_renderbuffer(GLsizei count, GLuint *name)
{
    glGenRenderbuffers(count, name);
    note_name(&renderbuffers, *name);
}

int rig_set_up(void **state)
{
    int failure = driver_set_up(state);
    driver_replace("glGetIntegerv", (upk_gl_function)get_unless_lost);
    driver_replace("glIsSync", (upk_gl_function)is_sync_unless_lost);
    driver_replace("glGenBuffers", (upk_gl_function)make_buffer);
    driver_replace("glGenRenderbuffers", (upk_gl_function)make_renderbuffer);
#ifdef RIG_RESETS_STATE
    if (!failure)
        world_always_reset_state();
#endif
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
        [LOGARITHMIC] = writes_depth ? "#define DEPTH (log(-position.z) / log(1e6))" : NULL,
        [WITH_STATE] = "#define STRIPES"};
    context_answers = true;
    buffers.count = renderbuffers.count = 0;
    if (!world_open_way_with(&w, desc->way, defines[desc->effect], desc->allocator, desc->rays))
        return false;
    source_size = (upk_ivec2){0};
    if (desc->effect == WITH_STATE) {
        w.draw = draw_with_state;
        world_open(&full_size, (upk_gl_desc){.method = UPK_GL_COLOR}, defines[WITH_STATE]);
    }
    if (desc->effect == FINE_MESH)
        use_fine_mesh();
    w.culls = desc->cull;
    if (desc->cull)
        glEnable(GL_CULL_FACE);
    const upk_gl_info *info = upk_gl_get_info(w.gl);
    *facts = (rig_facts){w.queue,
                         UPK_CLIP_GL,
                         info->positions,
                         info->primitives,
                         w.desc.through,
                         .ignores_state = w.desc.route == UPK_GL_ROUTE_STORAGE,
                         .writes_depth = writes_depth,
                         .rays = desc->rays && w.desc.method != UPK_GL_CAPTURE,
                         .stores_in_order = !driver->card};
    return true;
}

void rig_close(void)
{
    context_answers = true;
    if (w.draw)
        world_close(&full_size);
    world_close(&w);
}

static void draw_source(void)
{
    upk_ivec2 size = {w.drawing.view.width, w.drawing.view.height};
    if (size.x == source_size.x && size.y == source_size.y)
        world_draw_source(&w);
    else
        world_make_source(&w, GL_RGBA32UI, GL_DEPTH32F_STENCIL8, 0, true);
    source_size = size;
}

void rig_run(const drawing *it)
{
    w.drawing = *it;
    if (w.desc.method == UPK_GL_CAPTURE)
        draw_source();
    world_run(&w);
}

static void bind_screen(void)
{
    GLuint framebuffer, colors, depths;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenTextures(1, &colors);
    glBindTexture(GL_TEXTURE_2D, colors);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, SCREEN_WIDTH, SCREEN_HEIGHT, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colors, 0);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenRenderbuffers(1, &depths);
    glBindRenderbuffer(GL_RENDERBUFFER, depths);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, SCREEN_WIDTH, SCREEN_HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depths);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER, depths);
    glViewport(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);
}

/* Each id is drawn as a level of red, which every version can do. */
void rig_read_screen(const drawing *it, uint8_t ids[SCREEN_HEIGHT][SCREEN_WIDTH])
{
    hostile_relax();
    bind_screen();
    glClearColor(0, 0, 0, 0);
    glClearDepthf(it->view.reversed_z ? 0 : 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glDepthFunc(it->view.reversed_z ? GL_GEQUAL : GL_LEQUAL);
    full_size.drawing = *it;
    full_size.drawing.count = 1;
    for (size_t i = 0; i < it->count; i++) {
        full_size.drawing.quads = &it->quads[i];
        full_size.color = (const float[3]){(float)it->quads[i].id / 255};
        draw_with_state(&full_size, (upk_ivec2){0});
    }
    static uint8_t rgba[SCREEN_HEIGHT][SCREEN_WIDTH][4];
    glReadPixels(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int x = 0; x < SCREEN_WIDTH; x++)
            ids[y][x] = rgba[SCREEN_HEIGHT - 1 - y][x][0];
}

void rig_finish(void)
{
    driver_finish_frame();
}

/* Leaves out textures, whose size GLES does not tell, and takes a pixel to be four bytes. */
size_t rig_memory(void)
{
    size_t bytes = 0;
    GLint size, width, height;
    for (size_t i = 0; i < buffers.count; i++) {
        if (!glIsBuffer(buffers.names[i]))
            continue;
        glBindBuffer(GL_ARRAY_BUFFER, buffers.names[i]);
        glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size);
        bytes += (size_t)size;
    }
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    for (size_t i = 0; i < renderbuffers.count; i++) {
        if (!glIsRenderbuffer(renderbuffers.names[i]))
            continue;
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffers.names[i]);
        glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_WIDTH, &width);
        glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_HEIGHT, &height);
        bytes += 4 * (size_t)width * (size_t)height;
    }
    glBindRenderbuffer(GL_RENDERBUFFER, 0);
    return bytes;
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
