/* Any pixels as a patch, in any layout, under any view. */
#include "fuzz.h"

enum {
    FRAGMENTS = 32
};

static upk_patch patch;
static upk_view view;

static upk_status pick(const upk_query *query)
{
    return upk_patch_pick(&patch, &view, query, fuzz_result);
}

static float fuzz_depth(void)
{
    return fuzz_float() / 24;
}

static upk_slope fuzz_slope(void)
{
    return (upk_slope){fuzz_flag() ? fuzz_depth() : 0, fuzz_depth() / 64, fuzz_depth() / 64};
}

/* Of just the size needed, with runs of one of two values. */
static upk_pixel_plane make_plane(const void *values, size_t size)
{
    size_t count = (size_t)patch.rect.width * (size_t)patch.rect.height;
    size_t stride = size + (size_t)fuzz_below(3), run = 1 + (size_t)fuzz_below(80);
    char *data = malloc((count - 1) * stride + size);
    REQUIRE(data);
    for (size_t i = 0; i < count; i++)
        memcpy(data + i * stride, (const char *)values + i / run % 2 * size, size);
    return (upk_pixel_plane){data, stride};
}

static void make_planes(void)
{
    patch.ids = make_plane((upk_id[]){fuzz_id(), fuzz_id()}, sizeof(upk_id));
    patch.depth_format = (upk_depth_format)fuzz_enum(3);
    if (fuzz_flag())
        patch.depths = make_plane((float[]){fuzz_depth(), fuzz_depth()},
                                  patch.depth_format == UPK_DEPTH_16 ? 2 : 4);
    if (fuzz_flag())
        patch.primitives = make_plane((uint32_t[]){3, UPK_NO_PRIMITIVE}, sizeof(uint32_t));
    if (fuzz_flag())
        patch.slopes = make_plane((upk_slope[]){fuzz_slope(), fuzz_slope()}, sizeof(upk_slope));
    if (fuzz_rarely())
        patch.normals = make_plane((float[6]){fuzz_float(), fuzz_float(), fuzz_float()}, 12);
}

static void make_fragments(void)
{
    static upk_fragment fragments[FRAGMENTS];
    patch.fragments = fragments;
    patch.fragment_count = (size_t)fuzz_below(FRAGMENTS + 1);
    for (size_t i = 0; i < patch.fragment_count; i++) {
        upk_id id = fuzz_id();
        fragments[i] = (upk_fragment){{(uint32_t)id, (uint32_t)(id >> 32)},
                                      fuzz_depth(),
                                      (uint32_t)i,
                                      fuzz_slope(),
                                      (uint16_t)fuzz_int(),
                                      (uint16_t)fuzz_int()};
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_begin(data, size);
    view = fuzz_view(true);
    patch = (upk_patch){{0, 0, 64, 64}, fuzz_flag(), fuzz_flag()};
    if (fuzz_flag())
        patch.rect = (upk_irect){fuzz_int(), fuzz_int(), 1 + fuzz_below(64), 1 + fuzz_below(64)};
    if (fuzz_flag())
        make_planes();
    else
        make_fragments();
    if (!patch.ids.data && fuzz_rarely())
        patch.rect = fuzz_box();
    while (fuzz_more())
        fuzz_pick(pick, fuzz_query(), fuzz_was_given);

    const upk_pixel_plane planes[] = {patch.ids, patch.depths, patch.primitives, patch.slopes,
                                      patch.normals};
    for (size_t i = 0; i < sizeof planes / sizeof *planes; i++)
        free((void *)planes[i].data);
    fuzz_end();
    return 0;
}
