/* The GL tests' drivers on the desktop. */
#include "tests/gl/driver.h"

#include "common/drivers.h"
#include "common/headless.h"

#define NO_STORAGE " glMemoryBarrier glBufferStorage glViewportIndexedf "

static const driver_facts drivers[] = {
    {"llvmpipe", "llvmpipe", .storage = true, .multisampled_ids = true},
    {"softpipe", "softpipe", .storage = true},
    {"zink", "zink", .storage = true, .multisampled_ids = true},
    {"compatibility", "llvmpipe", .fixed = true, .storage = true, .multisampled_ids = true},
    {"gl43", "llvmpipe", "4.3", .hidden = " glBufferStorage ", .storage = true},
    {"gl33", "llvmpipe", "3.3", .hidden = NO_STORAGE, .multisampled_ids = true},
    {"gl21", "llvmpipe", "2.1", .hidden = NO_STORAGE "glFenceSync ", .fixed = true},
    {"gl21.zink", "zink", "2.1", .hidden = NO_STORAGE "glGenVertexArrays ", .fixed = true},
    {"gles32", "llvmpipe", NULL, "3.2", .storage = true, .multisampled_ids = true},
    {"gles31", "llvmpipe", NULL, "3.1", .storage = true, .multisampled_ids = true},
    {"gles30", "llvmpipe", NULL, "3.0"},
    {"gles20", "llvmpipe", NULL, "2.0"},
};

/* With UPK_HARDWARE, the kinds of context. The rest is asked of the driver. */
static const driver_facts own_drivers[] = {
    {"core"}, {"compatibility", .fixed = true}, {"gles", .gles_version = "3"}};

static headless context;

static const driver_facts *find_driver(const driver_facts *known, size_t count)
{
    const char *name = getenv("UPK_TEST_DRIVER");
    for (size_t i = 0; i < count; i++)
        if (!name || !strcmp(name, known[i].name))
            return &known[i];
    return NULL;
}

static bool choose_driver(void)
{
    if (drivers_left_alone())
        return (driver = find_driver(own_drivers, COUNT_OF(own_drivers))) != NULL;
    driver = find_driver(drivers, COUNT_OF(drivers));
    if (driver && driver->gl_version)
        setenv("MESA_GL_VERSION_OVERRIDE", driver->gl_version, 1);
    if (driver && driver->gles_version)
        setenv("MESA_GLES_VERSION_OVERRIDE", driver->gles_version, 1);
    return driver && drivers_choose(driver->renderer);
}

static void learn_facts(void)
{
    static driver_facts learnt;
    GLint blocks = 0, samples = 0;
    if (driver_is_at_least(43, 31))
        glGetIntegerv(GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS, &blocks);
    if (driver_is_at_least(32, 31))
        glGetIntegerv(GL_MAX_INTEGER_SAMPLES, &samples);
    learnt = *driver;
    learnt.renderer = (const char *)glGetString(GL_RENDERER);
    learnt.storage = blocks > 0;
    learnt.multisampled_ids = samples >= 4;
    learnt.card = !drivers_is_software(learnt.renderer);
    learnt.lacks_pack_invert = !epoxy_has_gl_extension("GL_MESA_pack_invert");
    driver = &learnt;
}

const char *driver_open(void)
{
    if (!choose_driver())
        return "UPK_TEST_DRIVER is unknown, or its driver is not installed";
    headless_api api = driver->fixed ? HEADLESS_GL_LEGACY : HEADLESS_GL_CORE;
    if (driver->gles_version)
        api = driver->gles_version[0] == '2' ? HEADLESS_GLES_2 : HEADLESS_GLES_3;
    const char *failure = headless_open(&context, api);
    if (!failure && drivers_left_alone())
        learn_facts();
    return failure;
}

void driver_close(void)
{
    headless_close(&context);
}

upk_gl_function driver_find(const char *name)
{
    return headless_get_proc_address(name);
}

int driver_version(void)
{
    return epoxy_gl_version();
}

void driver_finish_frame(void)
{
    glFinish();
}
