#include "tests/gl/driver.h"

#include <stdio.h>

const driver_facts *driver;
upk_result *result;

static struct {
    const char *name;
    upk_gl_function function;
} replacements[32];
static size_t replacement_count;

int driver_set_up(void **state)
{
    (void)state;
    const char *failure = driver_open();
    if (failure)
        return print_error("%s\n", failure), 1;
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    if (strstr(renderer, driver->renderer) != renderer)
        return print_error("got %s, not %s\n", renderer, driver->renderer), 1;
    replacement_count = 0;
    return (int)upk_result_create(NULL, &result);
}

int driver_tear_down(void **state)
{
    (void)state;
    GLenum error = glGetError();
    if (error)
        print_error("GL error 0x%X\n", error);
    upk_result_destroy(result);
    driver_close();
    return (int)error;
}

upk_gl_function driver_loader(const char *name)
{
    for (size_t i = 0; i < replacement_count; i++)
        if (!strcmp(name, replacements[i].name))
            return replacements[i].function;
    char word[80];
    snprintf(word, sizeof word, " %s ", name);
    return driver->hidden && strstr(driver->hidden, word) ? NULL : driver_find(name);
}

void driver_replace(const char *name, upk_gl_function function)
{
    assert_true(replacement_count < COUNT_OF(replacements));
    replacements[replacement_count].name = name;
    replacements[replacement_count++].function = function;
}

bool driver_is_at_least(int gl, int gles)
{
    return driver_version() >= (driver->gles_version ? gles : gl);
}

bool driver_has_primitives(void)
{
    return driver_is_at_least(33, 32) && strcmp(driver->renderer, "softpipe") != 0;
}
