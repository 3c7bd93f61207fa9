/* Validates a view, and derives a camera's rows and lines of sight from it. */
#include "view/camera.h"

#include <string.h>

static bool is_view_size(int size)
{
    return size > 0 && size <= UPK_MAX_VIEW_SIZE;
}

static upk_status init_sizes(upk_camera *camera, const upk_view *view)
{
    upk_irect whole = {0, 0, view->width, view->height};
    upk_irect viewport = upk_irect_equal(view->viewport, (upk_irect){0}) ? whole : view->viewport;
    upk_vec2 window = view->window;
    if (window.x == 0 && window.y == 0)
        window = (upk_vec2){view->width, view->height};

    upk_irect corners = upk_irect_widen((upk_irect){0}, UPK_MAX_VIEW_SIZE, UPK_MAX_VIEW_SIZE);
    if (!is_view_size(whole.width) || !is_view_size(whole.height) ||
        !is_view_size(viewport.width) || !is_view_size(viewport.height) ||
        !upk_irect_holds(corners, viewport.x, viewport.y) || !upk_is_sane2(window) ||
        window.x < 1e-30 || window.y < 1e-30)
        return UPK_BAD_VIEW_SIZE;

    camera->width = view->width;
    camera->height = view->height;
    camera->window = window;
    camera->viewport = viewport;
    camera->screen = upk_irect_overlap(viewport, whole);
    return UPK_OK;
}

static bool has_logical_size(const upk_view *view)
{
    return view->logical.x != 0 || view->logical.y != 0;
}

/* Letterboxes the viewport to the aspect ratio of a logical size. Its size and offset round down,
 * as in SDL. */
static bool fit_logical_size(upk_camera *camera, const upk_view *view, upk_vec2 *scale)
{
    upk_vec2 size = view->logical;
    if (!upk_is_sane2(size) || size.x < 1e-30 || size.y < 1e-30 || view->zoom != 0)
        return false;
    upk_irect port = camera->viewport;
    int width = upk_clamp_to_int(size.x * port.height / size.y, 1, port.width);
    int height = upk_clamp_to_int(size.y * port.width / size.x, 1, port.height);
    camera->viewport = (upk_irect){port.x + (port.width - width) / 2,
                                   port.y + (port.height - height) / 2, width, height};
    camera->screen = upk_irect_overlap(camera->viewport, camera->screen);
    scale->x = scale->y = UPK_MIN(port.width / size.x, port.height / size.y);
    return true;
}

static upk_status init_2d(upk_camera *camera, const upk_view *view)
{
    if (view->view_matrix)
        return UPK_NO_CAMERA;
    double zoom = view->zoom == 0 ? 1 : view->zoom;
    if (zoom < 1e-30 || !upk_is_sane(zoom))
        return UPK_BAD_ZOOM;

    upk_vec2 scale = upk_camera_to_pixels(camera, (upk_vec2){zoom, zoom});
    if (has_logical_size(view) && !fit_logical_size(camera, view, &scale))
        return UPK_BAD_LOGICAL_SIZE;
    upk_irect port = camera->viewport;
    camera->x = (upk_row){{scale.x, 0, 0}, port.x};
    camera->y = (upk_row){{0, scale.y, 0}, port.y};
    camera->z = (upk_row){{0, 0, 0}, 0.5};
    camera->w = (upk_row){{0, 0, 0}, 1};
    camera->t = (upk_row){{0, 0, 1}, 0};
    camera->sight =
        (upk_line){{port.x ? -port.x / scale.x : 0, port.y ? -port.y / scale.y : 0, 0}, {0, 0, 1}};
    camera->sight_dx = (upk_line){{1 / scale.x, 0, 0}, {0, 0, 0}};
    camera->sight_dy = (upk_line){{0, 1 / scale.y, 0}, {0, 0, 0}};
    return UPK_OK;
}

static bool is_finite_matrix(const float *matrix)
{
    bool finite = true;
    for (int i = 0; i < 16; i++)
        finite &= fabsf(matrix[i]) < INFINITY;
    return finite;
}

static upk_row matrix_row(const float *matrix, int row)
{
    return (upk_row){{matrix[row], matrix[4 + row], matrix[8 + row]}, matrix[12 + row]};
}

static upk_row product_row(const float *left, const upk_row right[4], int row)
{
    return upk_row_mix(upk_row_mix(right[0], left[row], right[1], left[4 + row]), 1,
                       upk_row_mix(right[2], left[8 + row], right[3], left[12 + row]), 1);
}

/* Lines of sight come from the rows x, y and w alone, and never from unprojecting a depth. So they
 * stay accurate when the far plane is at infinity, or when rounding has ruined it. */
static upk_status init_sight(upk_camera *camera, upk_row eye_z)
{
    upk_row x = camera->x, y = camera->y;
    upk_row third = camera->perspective ? camera->w : eye_z;
    upk_vec3 for_x = upk_cross(y.n, third.n);
    double determinant = upk_dot(x.n, for_x);
    double most = upk_dot(x.n, x.n) * upk_dot(y.n, y.n) * upk_dot(third.n, third.n);
    if (!(determinant * determinant > 1e-26 * most))
        return UPK_SINGULAR_MATRIX;

    /* Inverts the three rows: these are the columns of the inverse, and the point where all three
     * rows are 0. */
    for_x = upk_scale(for_x, 1 / determinant);
    upk_vec3 for_y = upk_scale(upk_cross(third.n, x.n), 1 / determinant);
    upk_vec3 for_third = upk_scale(upk_cross(x.n, y.n), 1 / determinant);
    upk_vec3 zero = upk_step(upk_step(upk_scale(for_x, -x.d), for_y, -y.d), for_third, -third.d);
    double unit = upk_length(third.n);

    if (camera->perspective) {
        camera->w_for_t = unit;
        camera->t = upk_row_mix(third, 1 / unit, third, 0);
        camera->sight = (upk_line){zero, upk_scale(for_third, unit)};
        camera->sight_dx = (upk_line){{0, 0, 0}, upk_scale(for_x, unit)};
        camera->sight_dy = (upk_line){{0, 0, 0}, upk_scale(for_y, unit)};
        /* Depth is a constant plus z(eye) / w, so the sign of z(eye) says whether depth is
         * reversed. */
        double at_eye = upk_row_at(camera->z, zero);
        if (at_eye == 0)
            return UPK_SINGULAR_MATRIX;
        bool agrees = camera->decode_depth || (at_eye > 0) == camera->reversed_z;
        return agrees ? UPK_OK : UPK_WRONG_REVERSED_Z;
    }

    double deepening = upk_dot(camera->z.n, for_third);
    if (deepening == 0 || !(camera->w.d > 0))
        return UPK_SINGULAR_MATRIX;
    bool forwards = (deepening > 0) != camera->reversed_z;
    camera->sight = (upk_line){zero, upk_scale(for_third, forwards ? unit : -unit)};
    camera->t = upk_row_mix(third, (forwards ? 1 : -1) / unit, third, 0);
    camera->sight_dx = (upk_line){upk_scale(for_x, camera->w.d), {0, 0, 0}};
    camera->sight_dy = (upk_line){upk_scale(for_y, camera->w.d), {0, 0, 0}};
    return UPK_OK;
}

static upk_status init_3d(upk_camera *camera, const upk_view *view)
{
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const float *to_eye = view->view_matrix ? view->view_matrix : identity;
    if (!view->clip)
        return UPK_NO_CLIP;
    if ((unsigned)view->clip > UPK_CLIP_VULKAN)
        return UPK_BAD_ENUM;
    if (view->zoom != 0)
        return UPK_BAD_ZOOM;
    if (has_logical_size(view))
        return UPK_BAD_LOGICAL_SIZE;
    if (!is_finite_matrix(to_eye) || !is_finite_matrix(view->projection))
        return UPK_BAD_MATRIX;
    if (!upk_is_affine(to_eye))
        return UPK_TRANSPOSED_VIEW;

    upk_row eye[4], clip[4];
    for (int row = 0; row < 4; row++)
        eye[row] = matrix_row(to_eye, row);
    for (int row = 0; row < 4; row++)
        clip[row] = product_row(view->projection, eye, row);

    upk_irect port = camera->viewport;
    upk_vec2 half = {port.width / 2.0, port.height / 2.0};
    bool y_down = view->clip == UPK_CLIP_VULKAN;
    camera->x = upk_row_mix(clip[0], half.x, clip[3], port.x + half.x);
    camera->y = upk_row_mix(clip[1], y_down ? half.y : -half.y, clip[3], port.y + half.y);
    camera->z = view->clip == UPK_CLIP_GL ? upk_row_mix(clip[2], 0.5, clip[3], 0.5) : clip[2];
    camera->w = clip[3];
    camera->perspective = upk_dot(clip[3].n, clip[3].n) > 0;
    upk_status status = init_sight(camera, eye[2]);
    camera->area_scale =
        status ? 0 : fabs(upk_dot(camera->t.n, upk_cross(camera->x.n, camera->y.n)));
    return status;
}

static void init_screen_axes(upk_camera *camera)
{
    const upk_line *dx = &camera->sight_dx, *dy = &camera->sight_dy;
    upk_vec3 right = upk_add(dx->from, dx->along), down = upk_add(dy->from, dy->along);
    right = camera->right = upk_scale(right, 1 / upk_length(right));
    down = upk_step(down, right, -upk_dot(down, right));
    double pixel = upk_length(down), unit = pixel * camera->height / camera->window.y;
    camera->up = upk_scale(down, -1 / pixel);
    camera->unit_at_0 = camera->perspective ? 0 : unit;
    camera->unit_rate = camera->perspective ? unit : 0;
}

upk_status upk_camera_init(upk_camera *camera, const upk_view *view)
{
    if (!view)
        return UPK_NULL_ARGUMENT;
    upk_status status = init_sizes(camera, view);
    if (status)
        return status;
    if (!upk_is_sane3(view->origin))
        return UPK_BAD_COORDINATE;

    camera->is_3d = view->projection != NULL;
    camera->perspective = false;
    camera->reversed_z = view->reversed_z;
    camera->origin = view->origin;
    camera->w_for_t = 0;
    camera->decode_depth = view->decode_depth;
    camera->user = view->user;
    status = camera->is_3d ? init_3d(camera, view) : init_2d(camera, view);
    if (!status)
        init_screen_axes(camera);
    return status;
}

static inline bool same_bits(const void *a, const void *b, size_t size)
{
    uint64_t differ = 0, words[2];
    UPK_UNROLL
    for (size_t at = 0; at < size; at += sizeof *words) {
        memcpy(&words[0], (const char *)a + at, sizeof *words);
        memcpy(&words[1], (const char *)b + at, sizeof *words);
        differ |= words[0] ^ words[1];
    }
    return !differ;
}

static inline bool same_matrix(const float *matrix, const float *was, const float copy[16])
{
    return matrix && was ? same_bits(matrix, copy, 16 * sizeof *copy) : matrix == was;
}

/* Compares all but the origin, which the rest of a camera does not depend on. */
static inline bool same_view(const upk_view *a, const upk_camera_memo *memo)
{
    const upk_view *b = &memo->view;
    return a->width == b->width && a->height == b->height &&
           same_bits(&a->window, &b->window, sizeof a->window) &&
           same_bits(&a->viewport, &b->viewport, sizeof a->viewport) && a->clip == b->clip &&
           a->reversed_z == b->reversed_z && same_bits(&a->zoom, &b->zoom, sizeof a->zoom) &&
           same_bits(&a->logical, &b->logical, sizeof a->logical) &&
           a->decode_depth == b->decode_depth && a->user == b->user &&
           same_matrix(a->view_matrix, b->view_matrix, memo->matrices[0]) &&
           same_matrix(a->projection, b->projection, memo->matrices[1]);
}

static UPK_OUT_OF_LINE upk_status remember_view(upk_camera_memo *memo, const upk_view *view)
{
    upk_status status = upk_camera_init(&memo->camera, view);
    memo->valid = !status;
    if (status)
        return status;
    memo->view = *view;
    if (view->view_matrix)
        memcpy(memo->matrices[0], view->view_matrix, sizeof *memo->matrices);
    if (view->projection)
        memcpy(memo->matrices[1], view->projection, sizeof *memo->matrices);
    return UPK_OK;
}

upk_status upk_camera_recall(upk_camera_memo *memo, const upk_view *view)
{
    if (!view || !memo->valid || !same_view(view, memo) || !upk_is_sane3(view->origin))
        return remember_view(memo, view);
    memo->camera.origin = view->origin;
    return UPK_OK;
}

bool upk_camera_same_size(const upk_camera *a, const upk_camera *b)
{
    return a->width == b->width && a->height == b->height && a->window.x == b->window.x &&
           a->window.y == b->window.y && upk_irect_equal(a->viewport, b->viewport);
}

static upk_line scale_line(upk_line line, double factor)
{
    return (upk_line){upk_scale(line.from, factor), upk_scale(line.along, factor)};
}

void upk_camera_zoom(upk_camera *camera, upk_vec2 corner, upk_vec2 size)
{
    camera->x = upk_row_mix(camera->x, 1 / size.x, camera->w, -corner.x / size.x);
    camera->y = upk_row_mix(camera->y, 1 / size.y, camera->w, -corner.y / size.y);
    camera->sight = upk_camera_sight(camera, corner.x, corner.y);
    camera->sight_dx = scale_line(camera->sight_dx, size.x);
    camera->sight_dy = scale_line(camera->sight_dy, size.y);
    camera->area_scale /= size.x * size.y;
}

double upk_camera_t_of_depth(const upk_camera *camera, upk_line sight, double depth)
{
    if (camera->decode_depth)
        return camera->decode_depth(camera->user, depth);
    upk_row level = upk_row_mix(camera->z, 1, camera->w, -depth);
    return -upk_row_at(level, sight.from) / upk_dot(level.n, sight.along);
}

void upk_camera_planes(const upk_camera *camera, upk_vec2 least, upk_vec2 most, upk_row planes[6])
{
    planes[0] = upk_row_mix(camera->x, 1, camera->w, -least.x);
    planes[1] = upk_row_mix(camera->x, -1, camera->w, most.x);
    planes[2] = upk_row_mix(camera->y, 1, camera->w, -least.y);
    planes[3] = upk_row_mix(camera->y, -1, camera->w, most.y);
    planes[4] = camera->z;
    planes[5] = upk_row_mix(camera->w, 1, camera->z, -1);
}

upk_frustum upk_camera_frustum(const upk_camera *camera, upk_irect pixels)
{
    upk_vec2 least = {pixels.x, pixels.y};
    upk_row planes[6];
    upk_camera_planes(camera, least, (upk_vec2){least.x + pixels.width, least.y + pixels.height},
                      planes);

    upk_frustum frustum;
    for (int i = 0; i < 6; i++) {
        double length = upk_length(planes[i].n);
        /* A plane at infinity keeps everything. */
        bool finite = length > 1e-30 * fabs(planes[i].d);
        upk_vec3 normal = upk_scale(planes[i].n, finite ? 1 / length : 0);
        frustum.planes[i][0] = (float)normal.x;
        frustum.planes[i][1] = (float)normal.y;
        frustum.planes[i][2] = (float)normal.z;
        frustum.planes[i][3] = finite ? (float)(planes[i].d / length) : 1;
    }
    return frustum;
}
