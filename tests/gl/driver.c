#include "tests/gl/driver.h"

#include "common/drivers.h"
#include "common/headless.h"

#include <stdio.h>

#define NO_STORAGE " glMemoryBarrier glBufferStorage glViewportIndexedf "

static const driver_facts drivers[] = {
    {"llvmpipe", "llvmpipe", .storage = true, .multisampled_ids = true},
    {"softpipe", "softpipe", .storage = true},
    {"zink", "zink", .storage = true, .multisampled_ids = true},
    {"compatibility", "llvmpipe", .fixed = true},
    {"gl43", "llvmpipe", "4.3", .hidden = " glBufferStorage ", .storage = true},
    {"gl33", "llvmpipe", "3.3", .hidden = NO_STORAGE, .multisampled_ids = true},
    {"gl21", "llvmpipe", "2.1", .hidden = NO_STORAGE "glFenceSync ", .fixed = true},
    {"gles32", "llvmpipe", NULL, "3.2", .storage = true, .multisampled_ids = true},
    {"gles30", "llvmpipe", NULL, "3.0"},
    {"gles20", "llvmpipe", NULL, "2.0"},
};

const driver_facts *driver;
upk_result *result;

static headless context;
static struct {
    const char *name;
    upk_gl_function function;
} replacements[8];
static size_t replacement_count;

static bool choose_driver(void)
{
    const char *name = getenv("UPK_TEST_DRIVER");
    for (size_t i = 0; i < COUNT_OF(drivers); i++)
        if (!strcmp(name ? name : "llvmpipe", drivers[i].name))
            driver = &drivers[i];
    if (driver && driver->gl_version)
        setenv("MESA_GL_VERSION_OVERRIDE", driver->gl_version, 1);
    if (driver && driver->gles_version)
        setenv("MESA_GLES_VERSION_OVERRIDE", driver->gles_version, 1);
    return driver && drivers_choose(driver->renderer);
}

int driver_set_up(void **state)
{
    (void)state;
    if (!choose_driver())
        return print_error("UPK_TEST_DRIVER is unknown, or its driver is not installed\n"), 1;
    headless_api api = driver->fixed ? HEADLESS_GL_LEGACY : HEADLESS_GL_CORE;
    if (driver->gles_version)
        api = driver->gles_version[0] == '2' ? HEADLESS_GLES_2 : HEADLESS_GLES_3;
    const char *failure = headless_open(&context, api);
    if (failure)
        return print_error("%s\n", failure), 1;
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    if (strstr(renderer, driver->renderer) != renderer)
        return print_error("got %s, not %s\n", renderer, driver->renderer), 1;
    replacement_count = 0;
    return upk_result_create(NULL, &result);
}

int driver_tear_down(void **state)
{
    (void)state;
    GLenum error = glGetError();
    if (error)
        print_error("GL error 0x%X\n", error);
    upk_result_destroy(result);
    headless_close(&context);
    return (int)error;
}

upk_gl_function driver_loader(const char *name)
{
    for (size_t i = 0; i < replacement_count; i++)
        if (!strcmp(name, replacements[i].name))
            return replacements[i].function;
    char word[80];
    snprintf(word, sizeof word, " %s ", name);
    return driver->hidden && strstr(driver->hidden, word) ? NULL : headless_get_proc_address(name);
}

void driver_replace(const char *name, upk_gl_function function)
{
    assert_true(replacement_count < COUNT_OF(replacements));
    replacements[replacement_count].name = name;
    replacements[replacement_count++].function = function;
}

bool driver_is_at_least(int gl, int gles)
{
    return epoxy_gl_version() >= (driver->gles_version ? gles : gl);
}
