/* The part to copy. A game needs only one mode, so it can leave out the peers and one picker. */
#include "picking.h"

#include <underpick/cull.h>
#include <underpick/gl.h>

#include <string.h>

#include "pick_fragment.glsl.h"

/* In frames. Older pixels are from before the pointer left the window, or the mode changed. */
enum {
    OLDEST_PEEK = 8
};

const char *const pick_mode_names[PICK_MODES] = {"blocking", "ring", "capture", "pass"};

upk_status picking_create(picking_state *picking, scene_renderer *scene, upk_gl_loader loader)
{
    picking->scene = scene;
    picking->mode = PICK_PASS;
    peer_ring_create(&picking->ring);

    upk_gl_desc capture = {.get_proc_address = loader, .method = UPK_GL_CAPTURE};
    upk_gl_desc pass = {.get_proc_address = loader, .method = UPK_GL_PASS};
    upk_status status = upk_result_create(NULL, &picking->result);
    if (!status)
        status = upk_gl_create(&capture, &picking->pickers[PICK_CAPTURE]);
    if (!status)
        status = upk_gl_create(&pass, &picking->pickers[PICK_PASS]);
    if (status)
        return status;
    picking->pass_program =
        scene_create_program(upk_gl_glsl(picking->pickers[PICK_PASS]), pick_fragment_glsl);
    return picking->pass_program ? UPK_OK : UPK_SHADER_FAILED;
}

void picking_destroy(picking_state *picking)
{
    glDeleteProgram(picking->pass_program);
    upk_gl_destroy(picking->pickers[PICK_CAPTURE]);
    upk_gl_destroy(picking->pickers[PICK_PASS]);
    upk_result_destroy(picking->result);
    peer_ring_destroy(&picking->ring);
}

bool picking_click(picking_state *picking, upk_vec2 at)
{
    if (picking->click_count == MAX_WAITING_CLICKS)
        return false;
    picking->clicks[picking->click_count++] = at;
    return true;
}

static upk_vec2 take_click(picking_state *picking)
{
    upk_vec2 first = picking->clicks[0];
    memmove(picking->clicks, picking->clicks + 1, (size_t)--picking->click_count * sizeof first);
    return first;
}

/* Passes on what the result holds. A click still counts if the mode has changed since. */
static void deliver(picking_state *picking, pick_answer answer, bool click)
{
    const upk_hit *hit = answer.status ? NULL : upk_result_hit(picking->result, 0);
    if (hit)
        answer.hit = *hit;
    if (click)
        picking->answers[picking->answer_count++] = answer;
    else if (answer.mode == picking->mode)
        picking->hover = answer;
}

/* Underpick */

static void deliver_ending(picking_state *picking, pick_mode mode)
{
    const upk_ending *ending = upk_result_ending(picking->result);
    if (ending->outcome != UPK_SUPERSEDED)
        deliver(picking, (pick_answer){mode, ending->cause, .age = ending->age}, !ending->hover);
}

static void collect_answers(picking_state *picking, pick_mode mode)
{
    upk_queue *queue = upk_gl_queue(picking->pickers[mode]);
    while (upk_queue_poll(queue, picking->result) == UPK_OK)
        deliver_ending(picking, mode);
}

/* A click that meets a full ring keeps its place for the next frame. */
static void ask_about_clicks(picking_state *picking, upk_queue *queue)
{
    while (picking->click_count) {
        upk_status status = upk_queue_request(queue, &(upk_query){.at = picking->clicks[0]}, NULL);
        if (status == UPK_BUSY)
            return;
        take_click(picking);
        if (status) {
            deliver(picking, (pick_answer){picking->mode, status}, true);
            return;
        }
    }
}

/* The pixels around an earlier hover answer for where the pointer is now. If it has outrun them,
 * that hover's own answer stands for a frame. */
static void follow_pointer(picking_state *picking, upk_queue *queue, const upk_view *view,
                           upk_vec2 pointer)
{
    upk_query query = {.at = pointer};
    if (upk_queue_peek(queue, view, &query, picking->result) == UPK_OK &&
        upk_result_ending(picking->result)->age <= OLDEST_PEEK)
        deliver_ending(picking, picking->mode);
    upk_status status = upk_queue_hover(queue, &query, NULL);
    if (status)
        deliver(picking, (pick_answer){picking->mode, status}, false);
}

/* Each pass draws the handful of instances that are near its query. */
static void draw_small_passes(picking_state *picking, const upk_view *view)
{
    for (const upk_pass *pass; (pass = upk_gl_next_pass(picking->pickers[PICK_PASS], view));) {
        scene_use_program(picking->scene, picking->pass_program);
        for (model_kind model = 0; model < MODEL_COUNT; model++) {
            const world_group *group = &picking->scene->world->groups[model];
            size_t count = upk_cull_spheres(&pass->frustum, group->spheres->raw, group->count, 0,
                                            picking->kept);
            scene_draw_instances(picking->scene, model, picking->kept, count);
        }
    }
}

/* A failure ends the tickets too, so it comes back as their answer. */
static void capture_ids(picking_state *picking, const upk_view *view)
{
    upk_gl_source source = {.framebuffer = picking->scene->framebuffer,
                            .attachment = SCENE_ID_ATTACHMENT,
                            .encoding = UPK_ID_PAIR,
                            .background = {SCENE_NO_ID, SCENE_NO_ID}};
    upk_gl_capture(picking->pickers[PICK_CAPTURE], view, &source);
}

/* The peers make one read a frame: for a click if one is waiting, or else for the pointer. */

static void drain_ring(picking_state *picking, const app_frame *frame, int leave)
{
    while (picking->ring.count > leave) {
        peer_read read;
        upk_status status = peer_ring_pop(&picking->ring, &read, picking->result);
        uint32_t age = (uint32_t)(frame->number - read.frame);
        deliver(picking, (pick_answer){PICK_RING, status, .age = age}, read.click);
    }
}

static void read_with_peer(picking_state *picking, const app_frame *frame, const upk_view *view)
{
    bool click = picking->click_count > 0;
    upk_vec2 at = click ? take_click(picking) : frame->pointer;
    peer_read read = peer_describe(view, at, click, frame->number);
    if (picking->mode == PICK_RING) {
        peer_ring_push(&picking->ring, &read);
        drain_ring(picking, frame, PEER_RING - 1);
    } else {
        upk_status status = peer_read_blocking(&read, picking->result);
        deliver(picking, (pick_answer){PICK_BLOCKING, status}, click);
    }
}

/* The frame */

void picking_before_scene(picking_state *picking, const app_frame *frame, const upk_view *view)
{
    picking->answer_count = 0;
    if (picking->mode != PICK_RING)
        drain_ring(picking, frame, 0);
    collect_answers(picking, PICK_CAPTURE);
    collect_answers(picking, PICK_PASS);

    if (picking->pickers[picking->mode]) {
        upk_queue *queue = upk_gl_queue(picking->pickers[picking->mode]);
        ask_about_clicks(picking, queue);
        if (frame->pointer_inside)
            follow_pointer(picking, queue, view, frame->pointer);
    }
    /* Drawn ahead of the scene, a pass lands sooner. With nothing asked, there is none. */
    draw_small_passes(picking, view);
}

void picking_after_scene(picking_state *picking, const app_frame *frame, const upk_view *view)
{
    /* With nothing asked it copies nothing, but the kept pixels still grow older. */
    capture_ids(picking, view);
    if (!picking->pickers[picking->mode])
        read_with_peer(picking, frame, view);
    if (!frame->pointer_inside)
        picking->hover = (pick_answer){picking->mode};
}
