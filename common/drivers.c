#include "common/drivers.h"

#include <glob.h>
#include <linux/sched.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool drivers_left_alone(void)
{
    return getenv("UPK_HARDWARE") != NULL;
}

bool drivers_is_software(const char *name)
{
    static const char *const words[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                        "Basic Render"};
    for (size_t i = 0; name && i < sizeof words / sizeof *words; i++)
        if (strstr(name, words[i]))
            return true;
    return false;
}

bool drivers_choose_lavapipe(void)
{
    setenv("XDG_RUNTIME_DIR", "/tmp", 0);
    if (drivers_left_alone() || getenv("VK_DRIVER_FILES"))
        return true;
    glob_t found;
    bool installed = !glob("/usr/share/vulkan/icd.d/lvp_icd*.json", 0, NULL, &found);
    if (installed)
        setenv("VK_ICD_FILENAMES", found.gl_pathv[0], 1);
    globfree(&found);
    return installed;
}

bool drivers_choose(const char *name)
{
    if (drivers_left_alone())
        return true;
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", name, 1);
    return strcmp(name, "zink") != 0 || drivers_choose_lavapipe();
}

void drivers_yield_to_caller(void)
{
    if (drivers_left_alone())
        return;
    glob_t found;
    glob("/proc/self/task/*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        pid_t thread = (pid_t)strtol(strrchr(found.gl_pathv[i], '/') + 1, NULL, 10);
        if (thread != getpid())
            sched_setscheduler(thread, SCHED_IDLE, &(struct sched_param){0});
    }
    globfree(&found);
}
