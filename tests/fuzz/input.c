#include "fuzz.h"

#include <float.h>
#include <limits.h>
#include <math.h>

enum {
    MOST_BYTES = 64 << 20,
    MOST_CALLS = 200,
    IDS = 62,
    LASSO_POINTS = 8
};

static struct {
    const uint8_t *at, *end;
    int calls, allocations, fail_every;
    size_t bytes;
    bool given[IDS];
} input;

upk_result *fuzz_result;

static void *allocate(void *user, size_t size, size_t alignment)
{
    (void)user;
    REQUIRE(size > 0);
    if ((input.fail_every && ++input.allocations % input.fail_every == 0) ||
        size > MOST_BYTES - input.bytes)
        return NULL;
    void *memory; /* of just this size, so that a sanitizer sees one byte too many */
    REQUIRE(!posix_memalign(&memory, alignment, size));
    input.bytes += size;
    return memory;
}

static void release(void *user, void *memory, size_t size)
{
    (void)user;
    input.bytes -= size;
    free(memory);
}

const upk_allocator fuzz_allocator = {allocate, release};

void fuzz_begin(const uint8_t *data, size_t size)
{
    memset(&input, 0, sizeof input);
    input.at = data;
    input.end = data + size;
    REQUIRE(!upk_result_create(&fuzz_allocator, &fuzz_result));
    input.fail_every = fuzz_rarely() ? fuzz_below(32) : 0;
}

void fuzz_end(void)
{
    upk_result_destroy(fuzz_result);
    REQUIRE(input.bytes == 0);
}

bool fuzz_more(void)
{
    return input.at < input.end && input.calls++ < MOST_CALLS;
}

int fuzz_below(int count)
{
    return input.at < input.end ? *input.at++ % count : 0;
}

bool fuzz_flag(void)
{
    return fuzz_below(2);
}

bool fuzz_rarely(void)
{
    return fuzz_below(16) == 15;
}

int fuzz_enum(int count)
{
    int byte = fuzz_below(256);
    return byte == 255 ? -1 : byte == 254 ? count : byte % count;
}

int fuzz_int(void)
{
    static const int hostile[] = {INT_MAX,
                                  INT_MIN,
                                  INT_MAX - 1,
                                  INT_MIN + 1,
                                  UPK_MAX_CELL,
                                  -UPK_MAX_CELL,
                                  INT_MAX / 2,
                                  INT_MIN / 2,
                                  UPK_MAX_VIEW_SIZE,
                                  -UPK_MAX_VIEW_SIZE,
                                  -1,
                                  -7};
    int byte = fuzz_below(256);
    return byte < 244 ? byte % 12 : hostile[byte - 244];
}

double fuzz_number(void)
{
    static const double hostile[] = {NAN,     INFINITY, DBL_MAX, DBL_MIN, DBL_TRUE_MIN, FLT_MAX,
                                     FLT_MIN, 1e-45,    0x1p31,  0x1p24,  0x1p53,       0};
    int byte = fuzz_below(256);
    if (byte < 248)
        return byte < 192 ? byte / 8.0 : (191 - byte) / 4.0;
    double size = byte < 252 ? hostile[fuzz_below(12)] : pow(1.7, fuzz_below(256) - 128);
    return byte % 2 ? -size : size;
}

float fuzz_float(void)
{
    return (float)fuzz_number();
}

upk_vec2 fuzz_vec2(void)
{
    return (upk_vec2){fuzz_number(), fuzz_number()};
}

upk_vec3 fuzz_vec3(void)
{
    return (upk_vec3){fuzz_number(), fuzz_number(), fuzz_number()};
}

upk_irect fuzz_box(void)
{
    return (upk_irect){fuzz_int(), fuzz_int(), fuzz_int(), fuzz_int()};
}

void fuzz_spoil(float *floats, int count)
{
    for (int left = fuzz_below(4); left > 0; left--) {
        float value = fuzz_float();
        floats[fuzz_below(count)] = value;
    }
}

/* Both halves count. */
static upk_id id_of(int number)
{
    return (upk_id)number << 40 | (upk_id)number;
}

upk_id fuzz_id(void)
{
    int number = (fuzz_below(IDS + 4) + 1) % (IDS + 4);
    if (number >= IDS)
        return UPK_BLOCKER;
    input.given[number] = number > 0;
    return id_of(number);
}

bool fuzz_was_given(upk_id id)
{
    return id >> 40 < IDS && id == id_of((int)(id >> 40)) && input.given[id >> 40];
}

/* Both kinds look down -z from (12, 12, 30), and so see most of the ordinary numbers. */
static void add_camera(upk_view *view)
{
    static const float cameras[3][16] = {
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -12, -12, -30, 1},
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.02F, -1, 0, 0, -2.02F, 0},
        {0.06F, 0, 0, 0, 0, 0.06F, 0, 0, 0, 0, -0.02F, 0, 0, 0, -1, 1}};
    static float to_eye[16], projection[16];
    view->view_matrix = memcpy(to_eye, cameras[0], sizeof to_eye);
    view->projection = memcpy(projection, cameras[1 + fuzz_flag()], sizeof projection);
    view->clip = (upk_clip)(1 + fuzz_enum(3));
    view->reversed_z = fuzz_rarely();
    if (fuzz_below(4) == 3) {
        fuzz_spoil(to_eye, 16);
        fuzz_spoil(projection, 16);
    }
}

upk_view fuzz_view(bool is_3d)
{
    upk_view view = {1 + (24 + fuzz_below(64)) % 64, 1 + (24 + fuzz_below(64)) % 64};
    if (fuzz_rarely()) {
        view.width = view.height = fuzz_int();
        view.viewport = (upk_irect){fuzz_int(), fuzz_int(), 1 + fuzz_below(64), fuzz_below(64)};
    } else if (fuzz_rarely()) {
        view.viewport = fuzz_box();
    }
    if (fuzz_rarely())
        view.window = fuzz_vec2();
    if (fuzz_below(4) == 3)
        view.origin = fuzz_vec3();
    if (is_3d != fuzz_rarely())
        add_camera(&view);
    else if (fuzz_flag())
        view.zoom = fuzz_number();
    else if (fuzz_rarely())
        view.logical = fuzz_vec2();
    return view;
}

static int priority_of(void *user, upk_id id)
{
    (void)user;
    return (const int[]){0, 1, INT_MIN, INT_MAX}[id % 4];
}

upk_query fuzz_query(void)
{
    static upk_vec2 points[LASSO_POINTS];
    upk_query query = {(upk_shape)fuzz_enum(5), fuzz_vec2(), .through = fuzz_below(4) == 3};
    if (query.shape == UPK_SHAPE_RECT) {
        query.to = fuzz_vec2();
    } else if (query.shape == UPK_SHAPE_LASSO) {
        query.points = points;
        query.point_count = (size_t)fuzz_below(LASSO_POINTS + 1);
        for (size_t i = 0; i < query.point_count; i++)
            points[i] = fuzz_vec2();
    } else if (fuzz_flag()) {
        query.radius = fuzz_number();
    }
    if (query.shape == UPK_SHAPE_RAY)
        query.ray = (upk_ray){fuzz_vec3(), fuzz_vec3(), fuzz_flag() ? fuzz_number() : 0};
    if (fuzz_below(4) == 3) {
        query.find = (upk_find)fuzz_enum(7);
        query.snaps = query.find == UPK_FIND_SNAP ? (uint32_t)fuzz_below(33) : 0;
        query.crease = fuzz_rarely() ? fuzz_number() : 0;
    }
    if (fuzz_below(4) < 3)
        return query;
    query.centres = fuzz_below(4) == 3;
    query.frontmost = fuzz_below(4) == 3;
    query.blocker_layers = fuzz_below(4) == 3 ? 2 : 0;
    query.only = fuzz_rarely() ? id_of(fuzz_below(IDS)) : UPK_NONE;
    query.inside = fuzz_below(4) == 3;
    query.tiny = fuzz_below(4) == 3;
    query.any = fuzz_below(4) == 3;
    query.layers = (uint32_t)fuzz_below(4);
    query.ignore = id_of(fuzz_below(IDS));
    query.priority = fuzz_flag() ? priority_of : NULL;
    query.top_priority = fuzz_flag();
    query.max_hits = (size_t)fuzz_below(3);
    return query;
}

upk_masks *fuzz_masks(void)
{
    static uint8_t pixels[4 * 40 * 40];
    for (size_t i = 0; i < sizeof pixels && !pixels[sizeof pixels - 1]; i++)
        pixels[i] = (uint8_t)(i * i / 97 % 3 * 127 + 1);
    upk_masks *masks;
    if (upk_masks_create(&fuzz_allocator, &masks))
        return NULL;
    for (int left = fuzz_below(4); left > 0; left--) {
        upk_mask_desc desc = {pixels, fuzz_below(41), fuzz_below(41),
                              .format = (upk_pixel_format)fuzz_enum(6),
                              .cutoff = fuzz_float() / 24};
        if (fuzz_flag()) {
            desc.frame = fuzz_box();
            desc.rotated = fuzz_flag();
        }
        if (fuzz_rarely()) {
            upk_irect trim = fuzz_box();
            memcpy(&desc.trim, &trim, sizeof trim);
        }
        upk_mask mask;
        upk_status status = upk_masks_add(masks, &desc, &mask);
        REQUIRE(mask == (status ? 0 : upk_masks_count(masks)));
    }
    return masks;
}
