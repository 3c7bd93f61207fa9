/* What OpenGL has gained: a pass's offset and view, roles, rays, and picking that saves no state.
 */
#include <underpick/gl.h>

#include "../v1/holds.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <math.h>

static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
static const upk_view view = {8, 8, .view_matrix = identity, .projection = identity,
                              .clip = UPK_CLIP_GL};
static upk_result *result;

/* A program that draws a large triangle in the world's plane z = 0. */
static GLuint use_program(upk_gl *gl)
{
    const char *sources[] = {
        "#version 330\n"
        "uniform mat4 projection, to_eye;\n"
        "void main() {\n"
        "    vec2 corner = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);\n"
        "    gl_Position = projection * to_eye * vec4(corner, 0, 1);\n"
        "}",
        upk_gl_shader(gl, "#version 330", "uniform uvec2 id; void main() { upk_write(id); }")};
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

static upk_id pick(upk_gl *gl, GLuint program, upk_query query)
{
    OK(upk_queue_request(upk_gl_queue(gl), &query, NULL));
    for (const upk_gl_pass *pass; (pass = upk_gl_next_pass(gl, &view));) {
        HOLDS(query.shape == UPK_SHAPE_RAY || (pass->offset.x == 2 && pass->offset.y == 5));
        upk_id id = upk_query_role(pass->query, 7, 0);
        glUniform2ui(glGetUniformLocation(program, "id"), (GLuint)id, (GLuint)(id >> 32));
        glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE,
                           pass->view->projection);
        glUniformMatrix4fv(glGetUniformLocation(program, "to_eye"), 1, GL_FALSE,
                           pass->view->view_matrix);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    OK(upk_queue_wait(upk_gl_queue(gl), result));
    return best(result);
}

static void use_passes(void)
{
    upk_gl *gl;
    OK(upk_gl_create(
        &(upk_gl_desc){eglGetProcAddress, .roles = true, .rays = true, .resets_state = true}, &gl));
    GLuint program = use_program(gl);
    HOLDS(pick(gl, program, (upk_query){.at = {2, 2}}) == 7);
    HOLDS(pick(gl, program, (upk_query){.at = {2, 2}, .only = 8}) == UPK_NONE &&
          upk_result_blocker(result));
    HOLDS(pick(gl, program, (upk_query){UPK_SHAPE_RAY, .ray = {{0, 0, 3}, {0, 0, -1}, 10}}) == 7);
    HOLDS(fabs(upk_result_hit(result, 0)->distance - 3) < 1e-3);
    upk_gl_destroy(gl);
}

/* The attachment is replaced by one of another format, and the revision says so. */
static void use_capture(void)
{
    upk_gl *gl;
    OK(upk_gl_create(&(upk_gl_desc){eglGetProcAddress, UPK_GL_CAPTURE, .resets_state = true}, &gl));
    upk_gl_source source = {.encoding = UPK_ENCODING_32};
    glGenFramebuffers(1, &source.framebuffer);
    for (source.revision = 1; source.revision <= 2; source.revision++) {
        GLuint image;
        glGenRenderbuffers(1, &image);
        glBindRenderbuffer(GL_RENDERBUFFER, image);
        glRenderbufferStorage(GL_RENDERBUFFER, source.revision == 1 ? GL_R32UI : GL_RG32UI, 8, 8);
        glBindFramebuffer(GL_FRAMEBUFFER, source.framebuffer);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, image);
        glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){50 + source.revision});
        OK(upk_queue_request(upk_gl_queue(gl), &(upk_query){.at = {2, 2}}, NULL));
        OK(upk_gl_capture(gl, &view, &source));
        OK(upk_queue_wait(upk_gl_queue(gl), result));
        HOLDS(best(result) == 50 + source.revision);
    }
    upk_gl_destroy(gl);
}

int main(void)
{
    const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    HOLDS(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core);
    HOLDS(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);

    OK(upk_result_create(NULL, &result));
    use_passes();
    use_capture();
    HOLDS(glGetError() == GL_NO_ERROR);
    upk_result_destroy(result);
    return 0;
}
