#include "camera.h"

#include "terrain.h"

orbit_camera camera_default(void)
{
    return (orbit_camera){glms_quat_normalize(glms_quat_init(0.26F, 0.27F, 0.37F, 0.83F)),
                          .height = 56};
}

static void rotate(orbit_camera *camera, float angle, vec3s axis)
{
    camera->turn = glms_quat_normalize(glms_quat_mul(glms_quatv(angle, axis), camera->turn));
}

/* Slides the ground under the window's middle by shares of the window's height, and spins it. */
static void orbit(orbit_camera *camera, double right, double down, double spin)
{
    float sine = camera->lift / PLANET_RADIUS, cosine = sqrtf(1 - sine * sine);
    float radians = camera->height / PLANET_RADIUS;
    rotate(camera, (float)right * radians, (vec3s){{0, cosine, -sine}});
    rotate(camera, (float)down * radians / cosine, GLMS_XUP);
    rotate(camera, (float)spin, (vec3s){{0, sine, cosine}});
}

static void zoom(orbit_camera *camera, double notches)
{
    camera->height = glm_clamp(camera->height * powf(0.88F, (float)notches), 12, 250);
}

static void follow_event(orbit_camera *camera, const app_event *event, upk_vec2 window)
{
    if ((event->type == APP_PRESS || event->type == APP_RELEASE) && event->button == APP_RIGHT)
        camera->dragging = event->type == APP_PRESS;
    else if (event->type == APP_FOCUS_LOST)
        camera->dragging = false;
    else if (event->type == APP_PAN || (event->type == APP_MOVE && camera->dragging))
        orbit(camera, event->delta.x / window.y, event->delta.y / window.y, 0);
    else if (event->type == APP_SCROLL)
        zoom(camera, event->delta.y);
}

static void follow_keys(orbit_camera *camera, const bool *held, double step)
{
    int right = (held['A'] || held[APP_ARROW_LEFT]) - (held['D'] || held[APP_ARROW_RIGHT]);
    int down = (held['W'] || held[APP_ARROW_UP]) - (held['S'] || held[APP_ARROW_DOWN]);
    int spin = held['Q'] - held['E'];
    if (right || down || spin)
        orbit(camera, 0.6 * right * step, 0.6 * down * step, spin * step);
    zoom(camera, 8 * (held['='] - held['-']) * step);
}

void camera_update(orbit_camera *camera, const app_frame *frame)
{
    /* A finger needs larger buildings than a phone on its side would show. */
    if (!camera->view.width && frame->touch)
        camera->height = glm_clamp((float)frame->window.y / 14, 12, camera->height);
    for (size_t i = 0; i < frame->event_count; i++)
        follow_event(camera, &frame->events[i], frame->window);
    follow_keys(camera, frame->keys, fmin(frame->step, 0.2));

    /* Close up the horizon stays in sight, and from afar the planet is centred. */
    camera->lift = glm_clamp(PLANET_RADIUS - 0.39F * camera->height, 0, 0.8F * PLANET_RADIUS);
    vec2s half = {
        {camera->height / 2 * (float)frame->width / (float)frame->height, camera->height / 2}};
    camera->half_size = half;

    /* The far plane cuts off the planet's back, but not the peaks that show over the horizon. */
    const float distance = 1.2F * PLANET_RADIUS, farthest = distance + 0.45F * PLANET_RADIUS;
    camera->projection = glms_ortho(-half.x, half.x, -half.y, half.y, 0, farthest);
    camera->view_matrix = glms_mat4_mul(glms_translate_make((vec3s){{0, -camera->lift, -distance}}),
                                        glms_quat_mat4(camera->turn));
    camera->view = (upk_view){.width = frame->width,
                              .height = frame->height,
                              .window = frame->window,
                              .view_matrix = camera->view_matrix.raw[0],
                              .projection = camera->projection.raw[0],
                              .clip = UPK_CLIP_GL};
}
