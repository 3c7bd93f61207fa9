/* The part to copy. A game needs only one mode, so it can leave out the peers and one picker. */
#include "picking.h"

#include <underpick/cull.h>
#include <underpick/gl.h>

#include "pick_fragment.glsl.h"

const char *const pick_mode_names[PICK_MODES] = {"blocking", "ring", "capture", "pass"};

/* A plain drag from a building moves it. Any other from the scene is a box. */
static upk_gesture choose_gesture(void *user, const upk_event *press)
{
    (void)user;
    if (panel_owns(press))
        return UPK_GESTURE_NONE;
    return is_building(press->hit.id) && !press->modifiers ? UPK_GESTURE_DRAG : UPK_GESTURE_RECT;
}

/* The default route waits on llvmpipe. The storage route does not, and it is right for a drawing as
 * plain as this one, where the nearest fragment always wins. */
static upk_status create_pass_picker(upk_gl_loader loader, upk_gl **picker)
{
    /* The scene sets all the state that it needs, so none has to be saved for it. */
    upk_gl_desc desc = {.get_proc_address = loader, .method = UPK_GL_PASS, .resets_state = true};
    upk_status status = upk_gl_create(&desc, picker);
    if (status || !upk_gl_get_info(*picker)->points_wait)
        return status;

    upk_gl *by_storage;
    desc.route = UPK_GL_ROUTE_STORAGE;
    if (upk_gl_create(&desc, &by_storage) == UPK_OK && !upk_gl_get_info(by_storage)->points_wait) {
        upk_gl_destroy(*picker);
        *picker = by_storage;
    } else {
        upk_gl_destroy(by_storage);
    }
    return UPK_OK;
}

upk_status picking_create(picking_state *picking, scene_renderer *scene, upk_gl_loader loader)
{
    picking->scene = scene;
    picking->mode = PICK_PASS;
    peer_ring_create(&picking->ring);

    upk_gl_desc capture = {
        .get_proc_address = loader, .method = UPK_GL_CAPTURE, .resets_state = true};
    upk_status status = upk_result_create(NULL, &picking->result);
    if (!status)
        status =
            upk_pointer_create(&(upk_pointer_desc){.choose = choose_gesture}, &picking->pointer);
    if (!status)
        status = panel_create(&picking->panel);
    if (!status)
        status = upk_gl_create(&capture, &picking->pickers[PICK_CAPTURE]);
    if (!status)
        status = create_pass_picker(loader, &picking->pickers[PICK_PASS]);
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
    upk_pointer_destroy(picking->pointer);
    upk_result_destroy(picking->result);
    panel_destroy(&picking->panel);
    peer_ring_destroy(&picking->ring);
}

const upk_cursor *picking_mouse(const picking_state *picking)
{
    return upk_pointer_cursor(picking->pointer, 0);
}

uint32_t picking_lag(const picking_state *picking)
{
    return picking->mode == PICK_RING ? PEER_RING - 1 : picking_mouse(picking)->age;
}

/* Each mode numbers its own tickets, and an answer still counts if the mode has changed since. */
static upk_ticket ticket_in(pick_mode mode, uint64_t ticket)
{
    return ticket * PICK_MODES + mode;
}

/* The next question for the scene. Those that the panel answers cost no work on the GPU. */
static upk_question *next_question(picking_state *picking)
{
    upk_question *question;
    do
        question = upk_pointer_next_question(picking->pointer);
    while (question && panel_answer(&picking->panel, picking->pointer, question));
    return question;
}

/* Underpick */

static int buildings_first(void *user, upk_id id)
{
    (void)user;
    return is_building(id);
}

static void collect_answers(picking_state *picking, pick_mode mode)
{
    upk_result *result = picking->result;
    while (upk_queue_poll(upk_gl_queue(picking->pickers[mode]), result) == UPK_OK)
        upk_pointer_answer(picking->pointer, ticket_in(mode, upk_result_ending(result)->ticket),
                           result);
}

/* With only one queue, upk_pointer_send does all but the first lines and the peek. */
static void ask_underpick(picking_state *picking, pick_mode mode, upk_question *question,
                          const upk_view *view)
{
    upk_query *query = &question->query;
    query->ignore = UPK_NONE; /* the scene leaves out what is dragged, as a capture needs */
    if (question->purpose == UPK_FOR_AREA) {
        query->priority = buildings_first;
        query->top_priority = true;
    }

    upk_queue *queue = upk_gl_queue(picking->pickers[mode]);
    bool hover = question->purpose == UPK_FOR_HOVER;
    upk_ticket ticket;
    upk_status status = (hover ? upk_queue_hover : upk_queue_request)(queue, query, &ticket);
    if (status == UPK_OK)
        upk_pointer_defer(picking->pointer, ticket_in(mode, ticket));
    else if (status != UPK_BUSY)
        upk_pointer_answer(picking->pointer, 0, NULL);

    /* The pixels around an earlier hover answer for where the pointer is now. */
    if (hover && upk_queue_peek(queue, view, query, picking->result) == UPK_OK)
        upk_pointer_answer(picking->pointer, 0, picking->result);
}

/* Each pass draws the handful of instances that are near its query. */
static void draw_small_passes(picking_state *picking, const upk_view *view)
{
    for (const upk_gl_pass *pass; (pass = upk_gl_next_pass(picking->pickers[PICK_PASS], view));) {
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
                            .encoding = UPK_ENCODING_PAIR,
                            .background = {SCENE_NO_ID, SCENE_NO_ID},
                            .revision = 1}; /* its textures are only ever resized */
    upk_gl_capture(picking->pickers[PICK_CAPTURE], view, &source);
}

/* The peers make one read a frame, for the first question about a point. They read no areas. */

static void drain_ring(picking_state *picking, int leave)
{
    while (picking->ring.count > leave) {
        peer_read read;
        upk_status status = peer_ring_pop(&picking->ring, &read, picking->result);
        upk_pointer_answer(picking->pointer, read.ticket, status ? NULL : picking->result);
    }
}

static void read_with_peer(picking_state *picking, const peer_read *read)
{
    if (picking->mode == PICK_RING) {
        peer_ring_push(&picking->ring, read);
        upk_pointer_defer(picking->pointer, read->ticket);
    } else {
        peer_read_blocking(read, picking->result);
        upk_pointer_answer(picking->pointer, 0, picking->result);
    }
}

static void ask_peer(picking_state *picking, const app_frame *frame, const upk_view *view)
{
    bool has_read = false;
    for (upk_question *question; (question = next_question(picking));) {
        if (question->purpose == UPK_FOR_AREA) {
            ask_underpick(picking, PICK_CAPTURE, question, view);
        } else if (!has_read) {
            upk_ticket ticket = ticket_in(PICK_RING, (uint64_t)frame->number);
            peer_read read = peer_describe(view, question->query.at, ticket);
            read_with_peer(picking, &read);
            has_read = true;
        }
    }
    drain_ring(picking, has_read ? PEER_RING - 1 : 0);
}

/* The frame */

void picking_before_scene(picking_state *picking, const upk_view *view)
{
    if (picking->mode != PICK_RING)
        drain_ring(picking, 0);
    collect_answers(picking, PICK_CAPTURE);
    collect_answers(picking, PICK_PASS);
    picking->scene->hidden = picking_mouse(picking)->dragged;

    if (picking->pickers[picking->mode])
        for (upk_question *question; (question = next_question(picking));)
            ask_underpick(picking, picking->mode, question, view);
    /* Drawn ahead of the scene, a pass lands sooner. With nothing asked, there is none. */
    draw_small_passes(picking, view);
}

void picking_after_scene(picking_state *picking, const app_frame *frame, const upk_view *view)
{
    if (!picking->pickers[picking->mode])
        ask_peer(picking, frame, view);
    /* With nothing asked it copies nothing, but the kept pixels still grow older. The ids have
     * another size, or none, until a mode that draws them has been used. */
    if (picking->scene->width == view->width && picking->scene->height == view->height)
        capture_ids(picking, view);
}
