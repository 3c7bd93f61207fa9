#include "tests/conformance/reference.h"

static upk_vec3 cross(upk_vec3 a, upk_vec3 b)
{
    return (upk_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot(upk_vec3 a, upk_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

typedef struct meeting {
    double t; /* INFINITY for none */
    upk_vec3 position, normal;
    double across, up;
} meeting;

static meeting meet(const quad *q, upk_ray ray)
{
    upk_vec3 across = {q->across[0], q->across[1], q->across[2]},
             up = {q->up[0], q->up[1], q->up[2]};
    upk_vec3 from = {ray.origin.x - q->corner[0], ray.origin.y - q->corner[1],
                     ray.origin.z - q->corner[2]};
    upk_vec3 normal = cross(across, up), d = ray.direction;
    double facing = dot(normal, d), t = -dot(normal, from) / facing;
    double unit = (facing > 0 ? -1 : 1) / sqrt(dot(normal, normal));
    meeting met = {t,
                   {ray.origin.x + t * d.x, ray.origin.y + t * d.y, ray.origin.z + t * d.z},
                   {normal.x * unit, normal.y * unit, normal.z * unit},
                   dot(cross(from, up), d) / facing,
                   dot(cross(across, from), d) / facing};
    if (!(fmin(met.across, met.up) >= 0 && fmax(met.across, met.up) <= 1 && t >= 0 &&
          t <= ray.range))
        met.t = INFINITY;
    return met;
}

static upk_ray ray_at(const drawing *it, double x, double y)
{
    upk_ray ray;
    assert_ok(upk_view_ray(&it->view, (upk_vec2){x, y}, &ray));
    return ray;
}

/* The quads that a place shows, a bit each. */
static uint64_t shown_at(const drawing *it, double x, double y, bool through)
{
    upk_ray ray = ray_at(it, x, y);
    uint64_t shown = 0;
    double nearest = INFINITY;
    for (size_t i = 0; i < it->count; i++) {
        double t = meet(&it->quads[i], ray).t;
        if (t < (through ? INFINITY : nearest))
            shown = (through ? shown : 0) | (uint64_t)1 << i;
        nearest = fmin(nearest, t);
    }
    return shown;
}

/* What a pixel shows however its centre is nudged, and what it shows for some nudge. */
typedef struct verdict {
    uint64_t must, may;
} verdict;

static verdict judge_pixel(const drawing *it, int x, int y, bool through)
{
    uint64_t shown = shown_at(it, x + 0.5, y + 0.5, through);
    verdict pixel = {shown, shown};
    for (int i = 0; i < 4; i++) {
        shown = shown_at(it, x + (i & 1 ? 0.52 : 0.48), y + (i & 2 ? 0.52 : 0.48), through);
        pixel = (verdict){pixel.must & shown, pixel.may | shown};
    }
    return pixel;
}

static uint64_t quads_of(const drawing *it, upk_id id)
{
    uint64_t quads = 0;
    for (size_t i = 0; i < it->count; i++)
        quads |= (uint64_t)(it->quads[i].id == id) << i;
    return quads;
}

/* Returns the nearest meeting with the hit's own quads at its pixel. */
static meeting check_hit(const drawing *it, const upk_hit *hit, verdict pixel)
{
    uint64_t own = quads_of(it, hit->id);
    assert_true(pixel.may & own);
    meeting best = {INFINITY};
    for (size_t i = 0; i < it->count; i++) {
        meeting met = meet(&it->quads[i], ray_at(it, hit->pixel.x + 0.5, hit->pixel.y + 0.5));
        best = own >> i & 1 && met.t < best.t ? met : best;
    }
    bool sure = pixel.must == pixel.may && (own & (own - 1)) == 0;
    if (sure && hit->exact & UPK_FIELD_POSITION)
        assert_vec3(hit->position, best.position.x, best.position.y, best.position.z, 0.02);
    if (sure && (hit->exact | hit->estimated) & UPK_FIELD_NORMAL)
        assert_vec3(hit->normal, best.normal.x, best.normal.y, best.normal.z, 0.03);
    if (sure && hit->exact & UPK_FIELD_PRIMITIVE && fabs(best.up - best.across) > 0.01)
        assert_int_equal(hit->primitive, best.up > best.across);
    return best;
}

/* `pixels` has a verdict for each pixel of the view, by rows. */
static void check_answer(const reference_trial *trial, const verdict *pixels,
                         const upk_query *query, const upk_result *result)
{
    const drawing *it = trial->drawing;
    int width = it->view.width;
    assert_ok(upk_result_ending(result)->cause);

    uint64_t missing = 0;
    double offset, last_t = -INFINITY;
    for (int i = 0; i < width * it->view.height; i++)
        missing |= query_holds(query, i % width, i / width, &offset) ? pixels[i].must : 0;
    bool point = query->shape == UPK_SHAPE_POINT;
    for (size_t rank = 0; rank < upk_result_count(result); rank++) {
        const upk_hit *hit = hit_at(result, rank);
        verdict pixel = pixels[hit->pixel.y * width + hit->pixel.x];
        assert_true(query_holds(query, hit->pixel.x, hit->pixel.y, &offset));
        assert_true(!point || ((hit->exact | hit->estimated) & trial->fields) == trial->fields);
        double t = check_hit(it, hit, pixel).t;
        if (point && query->radius == 0 && pixel.must == pixel.may)
            assert_true(t > last_t - 0.01);
        last_t = t;
        missing &= ~quads_of(it, hit->id);
    }
    assert_int_equal(missing & ~quads_of(it, UPK_BLOCKER), 0);
}

void reference_check(const reference_trial *trial)
{
    int width = trial->drawing->view.width, height = trial->drawing->view.height;
    verdict *pixels = test_calloc((size_t)width * (size_t)height, sizeof *pixels);
    for (int i = 0; i < width * height; i++)
        pixels[i] = judge_pixel(trial->drawing, i % width, i / width, trial->through);

    uint64_t seed = trial->seed;
    size_t hits = 0;
    for (int i = 0; i < trial->count; i++) {
        upk_vec2 points[8];
        upk_query query = random_query(&seed, i, width, height, points);
        query.through = trial->through;
        const upk_result *result = trial->pick(trial->user, query);
        check_answer(trial, pixels, &query, result);
        hits += upk_result_count(result);
    }
    assert_true(hits > (size_t)trial->count);
    test_free(pixels);
}
