#include "tests/support/check.h"

void check_near(double value, double wanted, double tolerance, const char *file, int line)
{
    if (!(fabs(value - wanted) <= tolerance)) {
        print_error("%.9g is not within %g of %.9g\n", value, tolerance, wanted);
        _fail(file, line);
    }
}

void check_vec3(upk_vec3 value, upk_vec3 wanted, double tolerance, const char *file, int line)
{
    check_near(value.x, wanted.x, tolerance, file, line);
    check_near(value.y, wanted.y, tolerance, file, line);
    check_near(value.z, wanted.z, tolerance, file, line);
}

void check_ids(const upk_result *result, const upk_id *ids, size_t count, const char *file,
               int line)
{
    const upk_ending *ending = upk_result_ending(result);
    _assert_string_equal(upk_status_text(ending->cause), upk_status_text(UPK_OK), file, line);
    _assert_int_equal(ending->outcome, UPK_OUTCOME_ANSWERED, file, line);
    _assert_int_equal(upk_result_count(result), count, file, line);
    for (size_t i = 0; i < count; i++)
        _assert_int_equal(upk_result_hit(result, i)->id, ids[i], file, line);
}

const upk_hit *hit_at(const upk_result *result, size_t rank)
{
    assert_ok(upk_result_ending(result)->cause);
    assert_true(rank < upk_result_count(result));
    return upk_result_hit(result, rank);
}

#ifdef _WIN32
#define aligned_alloc(alignment, size) _aligned_malloc(size, alignment)
#define aligned_free _aligned_free
#else
#define aligned_free free
#endif

static void *ledger_allocate(void *user, size_t size, size_t alignment)
{
    ledger *books = user;
    if (++books->allocations == books->fail_at)
        return NULL;
    books->bytes += size;
    if (books->bytes > books->peak_bytes)
        books->peak_bytes = books->bytes;
    /* The library must not count on what fresh memory holds. */
    void *memory = aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
    return memory ? memset(memory, 0xA5, size) : NULL;
}

static void ledger_release(void *user, void *memory, size_t size)
{
    ledger *books = user;
    books->bytes -= size;
    aligned_free(memory);
}

upk_allocator ledger_allocator(ledger *books)
{
    return (upk_allocator){ledger_allocate, ledger_release, books};
}

/* The clip-space depth of the near plane and of the far one. */
static upk_vec2 depth_ends(upk_clip clip, bool reversed)
{
    double least = clip == UPK_CLIP_GL ? -1 : 0;
    return reversed ? (upk_vec2){1, least} : (upk_vec2){least, 1};
}

matrix perspective(double degrees, double aspect, double near_plane, double far_plane,
                   upk_clip clip, bool reversed)
{
    double focal = 1 / tan(degrees * acos(-1) / 360);
    upk_vec2 ends = depth_ends(clip, reversed);
    double b = (ends.x - ends.y) / (1 / near_plane - 1 / far_plane); /* depth = a + b / distance */
    double a = ends.y - b / far_plane;
    return (matrix){{[0] = (float)(focal / aspect),
                     [5] = (float)(clip == UPK_CLIP_VULKAN ? -focal : focal),
                     [10] = (float)-a,
                     [11] = -1,
                     [14] = (float)b}};
}

matrix orthographic(double width, double height, double near_plane, double far_plane, upk_clip clip,
                    bool reversed)
{
    upk_vec2 ends = depth_ends(clip, reversed);
    double rate = (ends.y - ends.x) / (far_plane - near_plane);
    return (matrix){{[0] = (float)(2 / width),
                     [5] = (float)((clip == UPK_CLIP_VULKAN ? -2 : 2) / height),
                     [10] = (float)-rate,
                     [14] = (float)(ends.x - rate * near_plane),
                     [15] = 1}};
}

static upk_vec3 unit_cross(upk_vec3 a, upk_vec3 b)
{
    upk_vec3 v = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    double length = sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
    return (upk_vec3){v.x / length, v.y / length, v.z / length};
}

matrix look_at(upk_vec3 eye, upk_vec3 target)
{
    upk_vec3 axes[3], back = {eye.x - target.x, eye.y - target.y, eye.z - target.z};
    axes[0] = unit_cross((upk_vec3){0, 1, 0}, back);
    axes[1] = unit_cross(back, axes[0]);
    axes[2] = unit_cross(axes[0], axes[1]);
    matrix view = {{[15] = 1}};
    for (int row = 0; row < 3; row++) {
        upk_vec3 axis = axes[row];
        view.m[row] = (float)axis.x;
        view.m[4 + row] = (float)axis.y;
        view.m[8 + row] = (float)axis.z;
        view.m[12 + row] = (float)-(axis.x * eye.x + axis.y * eye.y + axis.z * eye.z);
    }
    return view;
}

bool query_holds(const upk_query *query, int x, int y, double *offset)
{
    upk_vec2 centre = {x + 0.5, y + 0.5}, at = query->at, to = query->to;
    *offset = 0;
    if (query->shape == UPK_SHAPE_POINT) {
        if (floor(at.x) != x || floor(at.y) != y)
            *offset = sqrt(pow(centre.x - at.x, 2) + pow(centre.y - at.y, 2));
        return *offset <= query->radius;
    }
    if (query->shape == UPK_SHAPE_RECT)
        return (centre.x >= at.x) != (centre.x >= to.x) && (centre.y >= at.y) != (centre.y >= to.y);
    bool inside = false;
    for (size_t i = 0; i < query->point_count; i++) {
        upk_vec2 a = query->points[i], b = query->points[(i + 1) % query->point_count];
        if ((centre.y >= a.y) != (centre.y >= b.y))
            inside ^= centre.x >= a.x + (centre.y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    return inside;
}

upk_query random_query(uint64_t *seed, int kind, int width, int height, upk_vec2 points[8])
{
    float beyond = kind % 4 < 2 ? 0 : 10;
    for (int i = 0; i < 8; i++) {
        points[i].x = random_between(seed, -beyond, (float)width + beyond - 0.01F);
        points[i].y = random_between(seed, -beyond, (float)height + beyond - 0.01F);
    }
    switch (kind % 4) {
    case 0:
        return (upk_query){.at = points[0]};
    case 1:
        return (upk_query){.at = points[0], .radius = random_between(seed, 0, 9)};
    case 2:
        return (upk_query){UPK_SHAPE_RECT, points[0], points[1]};
    default:
        return (upk_query){UPK_SHAPE_LASSO, .points = points,
                           .point_count = 3 + (size_t)random_below(seed, 6)};
    }
}
