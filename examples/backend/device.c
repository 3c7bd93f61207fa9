#include "device.h"

typedef struct clip_point {
    double x, y, z, w;
} clip_point;

/* A quad in clip space, where its points are corner + u across + v up. */
typedef struct placed_quad {
    clip_point corner, across, up;
} placed_quad;

static clip_point transform(const matrix *by, clip_point p)
{
    double to[4];
    for (int row = 0; row < 4; row++)
        to[row] =
            by->m[row] * p.x + by->m[4 + row] * p.y + by->m[8 + row] * p.z + by->m[12 + row] * p.w;
    return (clip_point){to[0], to[1], to[2], to[3]};
}

/* The vertex shader. `w` is 1 for a place, and 0 for a direction. */
static clip_point project(const drawing *it, const float at[3], double w, shader_effect effect)
{
    clip_point p = {at[0], at[1], at[2], w};
    if (effect == SKINNED)
        p = (clip_point){-p.y, p.x + 20 * w, p.z, w};
    return transform(&it->projection, transform(&it->to_eye, p));
}

/* Whether a quad covers a place in normalised device coordinates, and if so with which (u, v). */
static bool covers(const placed_quad *q, upk_vec2 at, bool cull, upk_vec2 *uv)
{
    upk_vec2 corner = {at.x * q->corner.w - q->corner.x, at.y * q->corner.w - q->corner.y};
    upk_vec2 across = {q->across.x - at.x * q->across.w, q->across.y - at.y * q->across.w};
    upk_vec2 up = {q->up.x - at.x * q->up.w, q->up.y - at.y * q->up.w};
    double area = across.x * up.y - across.y * up.x;
    *uv = (upk_vec2){(corner.x * up.y - corner.y * up.x) / area,
                     (across.x * corner.y - across.y * corner.x) / area};
    return (area > 0 || !cull) && uv->x >= 0 && uv->x < 1 && uv->y >= 0 && uv->y < 1;
}

/* The stencil and depth tests, and the writes that follow. */
static void merge(texel *pixel, upk_id id, double depth, quad_state how, bool reversed)
{
    if ((how.stencil == STENCIL_INSIDE && !pixel->stencil) ||
        (how.stencil == STENCIL_OUTSIDE && pixel->stencil))
        return;
    float z = (float)(how.depth == DEPTH_SQUEEZED ? 0.01 * depth + 0.99 * reversed : depth);
    bool nearer = reversed ? z > pixel->depth : z < pixel->depth;
    bool ties = z == pixel->depth && how.depth != DEPTH_STRICT;
    if (!nearer && !ties && how.depth != DEPTH_OFF && how.depth != DEPTH_ALWAYS)
        return;
    if (how.stencil == STENCIL_MASK) {
        pixel->stencil = 1;
        return;
    }
    pixel->id = id;
    if (how.depth != DEPTH_OFF && how.depth != DEPTH_READ_ONLY)
        pixel->depth = z;
}

static bool holds(upk_irect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static void draw_quad(device *gpu, const drawing *it, const quad *q, shader_effect effect,
                      bool cull)
{
    const upk_irect all = {0, 0, gpu->width, gpu->height};
    upk_irect port = it->view.viewport.width ? it->view.viewport : all;
    quad_state how = q->state;
    bool reversed = it->view.reversed_z;
    placed_quad placed = {project(it, q->corner, 1, effect), project(it, q->across, 0, effect),
                          project(it, q->up, 0, effect)};
    for (int i = 0; i < all.width * all.height; i++) {
        int x = i % all.width, y = i / all.width;
        if (how.scissor.width && !holds(how.scissor, x, y))
            continue;
        if (how.depth == DEPTH_CLEARED)
            gpu->image[i].depth = reversed ? 0 : 1;
        upk_vec2 uv, at = {2 * (x + 0.5 - port.x) / port.width - 1,
                           1 - 2 * (y + 0.5 - port.y) / port.height};
        if (!holds(port, x, y) || !covers(&placed, at, cull, &uv))
            continue;
        double z = placed.corner.z + uv.x * placed.across.z + uv.y * placed.up.z;
        double w = placed.corner.w + uv.x * placed.across.w + uv.y * placed.up.w;
        double world_x = q->corner[0] + uv.x * q->across[0] + uv.y * q->up[0];
        double world_z = q->corner[2] + uv.x * q->across[2] + uv.y * q->up[2];
        bool discarded = (effect == CUT_OUT && world_z > -6 && world_x > 0) ||
                         (how.striped && (x + 2 * y) % 5 > 2);
        if (z >= 0 && z <= w && !discarded)
            merge(&gpu->image[i], q->id, effect == LOGARITHMIC ? log(-world_z) / log(1e6) : z / w,
                  how, reversed);
    }
}

void device_draw(device *gpu, const drawing *it, shader_effect effect, bool cull)
{
    size_t area = (size_t)it->view.width * (size_t)it->view.height;
    if (gpu->width != it->view.width || gpu->height != it->view.height) {
        free(gpu->image);
        gpu->image = malloc(area * sizeof *gpu->image);
        gpu->width = it->view.width;
        gpu->height = it->view.height;
    }
    assert_non_null(gpu->image);
    for (size_t i = 0; gpu->image && i < area; i++)
        gpu->image[i] = (texel){.depth = it->view.reversed_z ? 0 : 1};
    for (size_t i = 0; gpu->image && i < it->count; i++)
        draw_quad(gpu, it, &it->quads[i], effect, cull);
}

static size_t buffer_size(upk_irect rect)
{
    return sizeof(buffer) + (size_t)rect.width * (size_t)rect.height * sizeof(texel);
}

buffer *device_make_buffer(device *gpu, upk_irect rect)
{
    buffer *made = calloc(1, buffer_size(rect));
    gpu->memory += made ? buffer_size(rect) : 0;
    return made;
}

void device_free_buffer(device *gpu, buffer *it, upk_irect rect)
{
    gpu->memory -= it ? buffer_size(rect) : 0;
    free(it);
}

void device_copy(const device *gpu, upk_irect rect, buffer *to, upk_ticket stamp)
{
    if (gpu->drops_work)
        return;
    texel *next = to->texels;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            *next++ = gpu->image[y * gpu->width + x];
    to->stamp = stamp;
}

void device_wait(device *gpu)
{
    gpu->finished = gpu->submitted;
}
