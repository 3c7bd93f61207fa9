/* Holds each shader that the library hands to a driver or to an application to Khronos's reference
 * compiler, which forgives less than Mesa. */
#include "tests/gl/world.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_SHADERS = 128
};

static char names[MAX_SHADERS][32];
static int shader_count;

static void save_shader(const char *stage, const char *const *parts, int count)
{
    assert_true(shader_count < MAX_SHADERS);
    char *name = names[shader_count];
    snprintf(name, sizeof *names, "%s.%d.%s", driver->name, shader_count++, stage);
    FILE *file = fopen(name, "w");
    assert_non_null(file);
    for (int i = 0; i < count; i++)
        fputs(parts[i], file);
    assert_int_equal(fclose(file), 0);
}

/* The files stay if they fail, to be looked at. */
static void assert_saved_shaders_compile(void)
{
    char *words[MAX_SHADERS + 2] = {"glslangValidator"};
    for (int i = 0; i < shader_count; i++)
        words[i + 1] = names[i];
    int count = shader_count, status = -1;
    shader_count = 0;
    pid_t child;
    assert_true(count > 0);
    assert_int_equal(posix_spawnp(&child, words[0], NULL, NULL, words, (char *[]){NULL}), 0);
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    for (int i = 0; i < count; i++)
        unlink(names[i]);
}

static void GLAPIENTRY save_source(GLuint shader, GLsizei count, const char *const *parts,
                                   const GLint *lengths)
{
    GLint type = 0;
    glGetShaderiv(shader, GL_SHADER_TYPE, &type);
    save_shader(type == GL_VERTEX_SHADER ? "vert" : "frag", parts, count);
    glShaderSource(shader, count, parts, lengths);
}

TEST(the_librarys_own_shaders_compile)
{
    driver_replace("glShaderSource", (upk_gl_function)save_source);
    world w;
    for (int way = 0; world_open_way(&w, way, NULL); world_close(&w), way++) {
        assert_ok(upk_gl_self_test_wait(&w.desc, NULL));
        if (w.desc.method == UPK_GL_CAPTURE && driver->multisampled_ids) {
            world_make_source(&w, GL_RGBA32UI, GL_DEPTH_COMPONENT24, 4, true);
            world_pick(&w, (upk_query){0});
            assert_miss(result);
        }
    }
    if (driver->storage)
        assert_ok(upk_gl_self_test_wait(
            &(upk_gl_desc){driver_loader, UPK_GL_CAPTURE, UPK_GL_ROUTE_STORAGE}, NULL));
    assert_saved_shaders_compile();
}

static void save_application(const world *w, int version)
{
    char line[32];
    snprintf(line, sizeof line, "#version %d%s\n", version,
             driver->gles_version && version > 100 ? " es" : "");
    const char *parts[] = {
        line, upk_gl_glsl(w->gl),
        w->desc.method == UPK_GL_COLOR
            ? "void main() { upk_write_color(vec3(1.0), 1.0, 0.5); }\n"
            : "void main() { upk_write(upk_id_pair(1u, 2u)); upk_write(UPK_BLOCKER, 0.5); }\n"};
    save_shader("frag", parts, COUNT_OF(parts));
}

static int least_version(const world *w)
{
    if (w->desc.method == UPK_GL_COLOR)
        return 0;
    if (driver->gles_version)
        return w->desc.through ? 310 : 300;
    return w->desc.through ? 420 : 330;
}

TEST(the_text_for_applications_compiles_in_every_version_that_the_manual_names)
{
    static const int versions[2][13] = {
        {120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460}, {100, 300, 310, 320}};
    world w;
    for (int way = 0; world_open_way(&w, way, NULL); world_close(&w), way++)
        for (const int *version = versions[driver->gles_version != NULL]; *version; version++)
            if (*version >= least_version(&w))
                save_application(&w, *version);
    assert_saved_shaders_compile();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_librarys_own_shaders_compile, driver_set_up,
                                        driver_tear_down),
        cmocka_unit_test_setup_teardown(
            the_text_for_applications_compiles_in_every_version_that_the_manual_names,
            driver_set_up, driver_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
