#include "bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "bench: %s\n", what);
        _Exit(1);
    }
}

void require_ok(upk_status status)
{
    require(status == UPK_OK, upk_status_text(status));
}

void *must_allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    require(memory, "out of memory");
    return memory;
}

static int compare_samples(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(double *samples, size_t count, double fraction)
{
    qsort(samples, count, sizeof *samples, compare_samples);
    return samples[(size_t)(fraction * (double)(count - 1) + 0.5)];
}

static void *meter_allocate(void *user, size_t size, size_t alignment)
{
    meter *counts = user;
    counts->bytes += size;
    counts->peak = counts->bytes > counts->peak ? counts->bytes : counts->peak;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void meter_release(void *user, void *memory, size_t size)
{
    ((meter *)user)->bytes -= size;
    free(memory);
}

upk_allocator meter_allocator(meter *counts)
{
    return (upk_allocator){meter_allocate, meter_release, counts};
}

size_t peak_resident_bytes(void)
{
    struct rusage usage;
    require(!getrusage(RUSAGE_SELF, &usage), "getrusage failed");
    return (size_t)usage.ru_maxrss * 1024;
}
