/* Which of several EGL drivers a headless context gets. Mesa's software device plays a card here,
 * through the function pointers that libepoxy calls. */
#include "common/drivers.h"
#include "common/gl.h"
#include "common/headless.h"
#include "tests/support/check.h"

#include <epoxy/egl.h>

static EGLDisplay card;
static bool card_is_broken;

static EGLDisplay get_display(EGLenum platform, void *native, const EGLint *attributes)
{
    PFNEGLGETPLATFORMDISPLAYEXTPROC real =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    if (platform != EGL_PLATFORM_DEVICE_EXT)
        return real(platform, native, attributes);
    return card = card_is_broken ? EGL_NO_DISPLAY : real(platform, native, attributes);
}

static const char *get_device_string(EGLDeviceEXT device, EGLint name)
{
    (void)device, (void)name;
    return "EGL_NV_device_cuda";
}

static const GLubyte *get_string(GLenum name)
{
    if (name != GL_RENDERER)
        return ((PFNGLGETSTRINGPROC)eglGetProcAddress("glGetString"))(name);
    return (const GLubyte *)(eglGetCurrentDisplay() == card ? "A card" : "llvmpipe");
}

static void assert_opens(const char *renderer)
{
    card = EGL_NO_DISPLAY;
    for (headless_api api = HEADLESS_GL_CORE; api <= HEADLESS_GLES_2; api++) {
        headless gl;
        assert_null(headless_open(&gl, api));
        assert_ptr_equal(eglGetCurrentContext(), gl.context);
        assert_string_equal(glGetString(GL_RENDERER), renderer);
        headless_close(&gl);
    }
}

TEST(a_card_among_the_devices_is_taken_before_mesas_software_driver)
{
    assert_opens("A card");
}

TEST(the_software_driver_is_taken_if_the_card_does_not_open)
{
    card_is_broken = true;
    assert_opens("llvmpipe");
    card_is_broken = false;
}

TEST(the_software_driver_is_taken_if_it_is_asked_for)
{
    assert_true(drivers_choose("llvmpipe"));
    assert_opens("llvmpipe");
}

TEST(on_hardware_no_driver_is_forced)
{
    static const char *const forcing[] = {"LIBGL_ALWAYS_SOFTWARE", "GALLIUM_DRIVER",
                                          "VK_ICD_FILENAMES"};
    for (size_t i = 0; i < COUNT_OF(forcing); i++)
        unsetenv(forcing[i]);
    setenv("UPK_HARDWARE", "1", 1);
    assert_true(drivers_choose("zink") && drivers_choose_lavapipe());
    for (size_t i = 0; i < COUNT_OF(forcing); i++)
        assert_null(getenv(forcing[i]));
}

int main(void)
{
    unsetenv("LIBGL_ALWAYS_SOFTWARE");
    epoxy_eglGetPlatformDisplayEXT = get_display;
    epoxy_eglQueryDeviceStringEXT = get_device_string;
    epoxy_glGetString = get_string;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_card_among_the_devices_is_taken_before_mesas_software_driver),
        cmocka_unit_test(the_software_driver_is_taken_if_the_card_does_not_open),
        cmocka_unit_test(the_software_driver_is_taken_if_it_is_asked_for),
        cmocka_unit_test(on_hardware_no_driver_is_forced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
