#include "common/drivers.h"

#include <glob.h>
#include <linux/sched.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool drivers_choose_lavapipe(void)
{
    glob_t found;
    bool installed = !glob("/usr/share/vulkan/icd.d/lvp_icd*.json", 0, NULL, &found);
    if (installed)
        setenv("VK_ICD_FILENAMES", found.gl_pathv[0], 1);
    globfree(&found);
    setenv("XDG_RUNTIME_DIR", "/tmp", 0);
    return installed;
}

bool drivers_choose(const char *name)
{
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", name, 1);
    return strcmp(name, "zink") != 0 || drivers_choose_lavapipe();
}

void drivers_yield_to_caller(void)
{
    glob_t found;
    glob("/proc/self/task/*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        pid_t thread = (pid_t)strtol(strrchr(found.gl_pathv[i], '/') + 1, NULL, 10);
        if (thread != getpid())
            sched_setscheduler(thread, SCHED_IDLE, &(struct sched_param){0});
    }
    globfree(&found);
}
