#include "glue.h"

#include <malloc.h>

__attribute__((import_module("glue"), import_name("keeps"))) bool
glue_keeps(uintptr_t number, uint32_t primitive, double second, double third);

static bool keep(void *user, uint32_t primitive, upk_vec2 barycentric)
{
    return glue_keeps((uintptr_t)user, primitive, barycentric.x, barycentric.y);
}

void glue_set_cut_out(upk_geometry_desc *desc, uintptr_t number)
{
    desc->keep = keep;
    desc->user = (void *)number; /* NOLINT(performance-no-int-to-ptr): it is never followed */
}

size_t glue_bytes_in_use(void)
{
    return (size_t)mallinfo().uordblks;
}
