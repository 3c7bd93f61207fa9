/* OpenGL by each method, with the GLSL that the library gives. */
#include <underpick/gl.h>

#include "holds.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <string.h>

static const upk_view view = {.width = 8, .height = 8};
static upk_result *result;

static upk_gl *open_picker(upk_gl_method method)
{
    upk_gl *gl;
    upk_gl_desc desc = {.get_proc_address = eglGetProcAddress,
                        .method = method,
                        .route = UPK_GL_ROUTE_PBO,
                        .queue = {.ring = 2}};
    OK(upk_gl_self_test_wait(&desc, NULL));
    OK(upk_gl_create(&desc, &gl));
    HOLDS(upk_gl_get_info(gl)->route == UPK_GL_ROUTE_PBO && upk_gl_get_info(gl)->positions);
    OK(upk_queue_request(upk_gl_queue(gl), &(upk_query){.at = {2, 2}}, NULL));
    return gl;
}

static void close_picker(upk_gl *gl, upk_id wanted)
{
    OK(upk_queue_wait(upk_gl_queue(gl), result));
    HOLDS(best(result) == wanted);
    upk_gl_context_lost(gl);
    upk_gl_destroy(gl);
}

/* A program that covers the viewport with one triangle. */
static GLuint use_program(upk_gl *gl, const char *fragment)
{
    const char *parts[2][3] = {{"#version 330\n", "",
                                "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, "
                                "gl_VertexID == 2 ? 3 : -1, 0, 1); }"},
                               {upk_gl_shader(gl, "#version 330", fragment), "", ""}};
    HOLDS(strstr(parts[1][0], upk_gl_glsl(gl)));
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 3, parts[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

static void use_passes(void)
{
    upk_gl *gl = open_picker(UPK_GL_PASS);
    use_program(gl, "void main() {\n"
                    "    upk_first_primitive = 6u;\n"
                    "    if (gl_FragCoord.w > 2.0) upk_write(gl_FragCoord.z > 0.5 ? UPK_NONE : "
                    "UPK_BLOCKER, 0.5);\n"
                    "    else upk_write(upk_id_pair(3u, 4u));\n"
                    "}");
    for (const upk_gl_pass *pass; (pass = upk_gl_next_pass(gl, &view));) {
        HOLDS(pass->rect.x == 2 && pass->query->at.x == 2 && pass->frustum.planes[0][0] > 0);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    close_picker(gl, upk_id_pair(3, 4));
    HOLDS(upk_result_hit(result, 0)->primitive == 6);

    gl = open_picker(UPK_GL_COLOR);
    GLuint program =
        use_program(gl, "uniform vec3 color; void main() { upk_write_color(color, 1.0, 0.9); }");
    while (upk_gl_next_pass(gl, &view)) {
        float color[3];
        OK(upk_gl_color(gl, 77, color));
        glUniform3fv(glGetUniformLocation(program, "color"), 1, color);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    close_picker(gl, 77);
}

static void use_capture(void)
{
    GLuint framebuffer, image;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(1, &image);
    glBindRenderbuffer(GL_RENDERBUFFER, image);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_R32UI, view.width, view.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, image);
    glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){55});

    upk_gl *gl = open_picker(UPK_GL_CAPTURE);
    OK(upk_gl_capture(gl, &view,
                      &(upk_gl_source){.framebuffer = framebuffer,
                                       .attachment = 0,
                                       .encoding = UPK_ENCODING_32,
                                       .background = {9}}));
    close_picker(gl, 55);
}

int main(void)
{
    const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    HOLDS(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    HOLDS(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                         eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core)));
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
