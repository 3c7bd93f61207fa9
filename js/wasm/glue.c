#include "glue.h"

#include <malloc.h>

#define IMPORT(name) __attribute__((import_module("glue"), import_name(name)))

IMPORT("keeps") bool glue_keeps(uintptr_t number, uint32_t primitive, double second, double third);
IMPORT("sine") double glue_sine(double angle);
IMPORT("cosine") double glue_cosine(double angle);
IMPORT("angle") double glue_angle(double y, double x);

/* These three spare the package the C library's own, with their tables. */

double sin(double angle)
{
    return glue_sine(angle);
}

double cos(double angle)
{
    return glue_cosine(angle);
}

double atan2(double y, double x)
{
    return glue_angle(y, x);
}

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
