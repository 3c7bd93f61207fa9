#include "tests/support/work.h"

_Thread_local upk_work upk_work_done;

upk_work take_work(void)
{
    upk_work done = upk_work_done;
    upk_work_done = (upk_work){0};
    return done;
}

uint64_t take_steps(void)
{
    upk_work done = take_work();
    return done.nodes + done.items + done.primitives + done.pixels;
}
