#include "pointer/gestures.h"

#include "pointer/events.h"
#include "pointer/sightings.h"

#include <math.h>

void upk_track_hover(upk_pointer *pointer, upk_track *track, const upk_hit *hit)
{
    upk_hit was = track->shown.hover, now = hit ? *hit : (upk_hit){0};
    track->shown.hover = now;
    if (was.id && was.id != now.id)
        upk_emit(pointer, track, UPK_EVENT_LEAVE, &(upk_event){.hit = was});
    if (now.id && was.id != now.id)
        upk_emit(pointer, track, UPK_EVENT_ENTER, &(upk_event){.hit = now});
}

static void end_press(upk_track *track)
{
    const upk_cursor *shown = &track->shown;
    track->pressed = false;
    track->shown = (upk_cursor){
        .at = shown->at, .hover = shown->hover, .age = shown->age, .blocker = shown->blocker};
}

void upk_track_cancel(upk_pointer *pointer, upk_track *track, upk_status cause)
{
    if (track->pressed)
        upk_emit(pointer, track, UPK_EVENT_CANCEL, &track->press)->event.cause = cause;
    track->last_click.valid = false;
    end_press(track);
}

/* Whether two points are within the device's slack. `for_finger` is the slack for touch, and a
 * pen's is halfway between that and the mouse's. */
static bool is_near(const upk_pointer *pointer, upk_device device, double for_finger, upk_vec2 a,
                    upk_vec2 b)
{
    double for_mouse = pointer->desc.slack;
    double slack = device == UPK_DEVICE_TOUCH ? for_finger
                   : device == UPK_DEVICE_PEN ? (for_mouse + for_finger) / 2
                                              : for_mouse;
    return hypot(a.x - b.x, a.y - b.y) <= slack;
}

static upk_hit blocker_of_step(const upk_pointer *pointer, const upk_input_step *step)
{
    return step->blocked ? pointer->hits.at[step->first + step->count] : (upk_hit){0};
}

/* Pressing */

static size_t rank_of(const upk_hit *hits, size_t count, upk_id id)
{
    size_t rank = 0;
    while (rank < count && hits[rank].id != id)
        rank++;
    return rank;
}

/* Makes a recently hovered object the target, if the press missed it and found nothing of as high a
 * priority. False if that object was forgotten while the press waited in the line, which cancels
 * the press. */
static bool forgive_press(const upk_pointer *pointer, upk_track *track, const upk_input_step *step,
                          const upk_hit *hits, bool quick)
{
    if (pointer->desc.forgive_time == 0 || track->device == UPK_DEVICE_TOUCH)
        return true;
    /* Both clicks of a double click mean the same object, whatever passed under the cursor between
     * them. */
    const upk_sighting *seen = quick ? NULL : upk_sightings_best(pointer, step);
    if (!quick && !seen)
        return true;
    const upk_hit *missed = seen ? &seen->hit : &track->last_click.hit;
    if (hits && (missed->priority <= hits->priority ||
                 rank_of(hits, step->count, missed->id) < step->count))
        return true;
    if (!missed->id)
        return !seen || seen->forgotten_at < step->serial;

    track->found = track->press.hit;
    track->press.hit = track->to_click = *missed;
    track->press.hit_count++;
    track->press.forgiven = true;
    return true;
}

/* Decides the press's target, and what a click would name. False if the target has been
 * forgotten. */
static bool aim_press(const upk_pointer *pointer, upk_track *track, const upk_input_step *step,
                      const upk_hit *hits)
{
    size_t count = step->count;
    upk_event *press = &track->press;
    const upk_last_click *last = &track->last_click;
    bool again =
        last->valid && last->device == track->device &&
        is_near(pointer, track->device, pointer->desc.double_tap_slack, last->at, press->from);
    bool same_button = again && last->button == press->button;
    double pause = track->taken.time - last->time;
    bool quick =
        same_button && !last->was_double && pause > 0 && pause <= pointer->desc.double_time;

    size_t last_rank = again && pointer->desc.cycle ? rank_of(hits, count, last->hit.id) : count;
    bool found = last_rank < count;
    press->hit_count = count;
    press->rank = found ? last_rank : 0;
    track->rank_to_click = found && same_button && !quick ? (last_rank + 1) % count : press->rank;
    if (count)
        press->hit = hits[press->rank];
    track->to_click = count ? hits[track->rank_to_click] : press->hit;
    if (!found && !forgive_press(pointer, track, step, hits, quick)) {
        press->hit = (upk_hit){0};
        press->hit_count = 0;
        return false;
    }
    track->is_double = quick && press->hit.id == last->hit.id;
    return true;
}

static void take_press(upk_pointer *pointer, upk_track *track, const upk_input_step *step)
{
    if (track->pressed)
        upk_track_cancel(pointer, track, UPK_OK);
    track->pressed = true;
    track->device = step->input.device;
    track->press = (upk_event){.button = step->input.button,
                               .from = step->input.at,
                               .blocked = step->blocked,
                               .age = step->age,
                               .blocker = blocker_of_step(pointer, step)};
    const upk_hit *hits = step->count ? pointer->hits.at + step->first : NULL;
    if (step->lost || !aim_press(pointer, track, step, hits)) {
        upk_track_cancel(pointer, track, step->cause);
        return;
    }

    /* The press's answer also serves as a hover: a finger has had none, and a fast mouse's may
     * still be in flight. */
    track->hover_serial = step->serial;
    track->shown.age = step->age;
    track->shown.blocker = track->press.blocker;
    upk_track_hover(pointer, track, hits);
    track->press = upk_emit(pointer, track, UPK_EVENT_PRESS, &track->press)->event;
}

/* Moving */

static void extend_lasso(upk_pointer *pointer, upk_track *track, upk_vec2 point)
{
    if (track->lasso.count == UPK_MAX_LASSO_POINTS) {
        track->lasso.count /= 2;
        for (size_t i = 0; i < track->lasso.count; i++)
            track->lasso.at[i] = track->lasso.at[2 * i];
    }
    if (!UPK_PUSH(&pointer->desc.allocator, track->lasso, point)) {
        upk_track_cancel(pointer, track, UPK_NO_MEMORY);
        return;
    }
    track->shown.points = track->lasso.at;
    track->shown.point_count = track->lasso.count;
}

static void begin_gesture(upk_pointer *pointer, upk_track *track)
{
    upk_event *press = &track->press;
    /* A press that moves is no longer forgiven: a box often starts just beside an object, and must
     * not drag it away. */
    if (press->forgiven) {
        press->hit = track->found;
        press->hit_count = press->hit.id ? press->hit_count - 1 : 0;
        press->forgiven = false;
    }
    upk_gesture gesture = press->hit.id ? UPK_GESTURE_DRAG : UPK_GESTURE_RECT;
    if (pointer->desc.choose)
        gesture = pointer->desc.choose(pointer->desc.user, press);
    track->last_click.valid = false;
    track->shown.gesture = gesture;
    track->shown.from = press->from;

    if (gesture == UPK_GESTURE_DRAG) {
        track->shown.dragged = press->hit.id;
        if (track->shown.hover.id == press->hit.id)
            upk_track_hover(pointer, track, NULL);
        upk_emit(pointer, track, UPK_EVENT_DRAG_START, press);
    } else if (gesture == UPK_GESTURE_RECT || gesture == UPK_GESTURE_LASSO) {
        /* A box or a lasso has no target, so forgetting the object that it started on does not
         * cancel it. */
        press->hit = (upk_hit){0};
        press->rank = press->hit_count = 0;
        track->lasso.count = 0;
        if (gesture == UPK_GESTURE_LASSO)
            extend_lasso(pointer, track, press->from);
    } else {
        upk_track_cancel(pointer, track, UPK_OK);
    }
}

static void take_move(upk_pointer *pointer, upk_track *track)
{
    upk_vec2 at = track->taken.at;
    if (track->pressed && !track->shown.gesture &&
        !is_near(pointer, track->device, pointer->desc.touch_slack, at, track->press.from))
        begin_gesture(pointer, track);
    if (track->shown.gesture == UPK_GESTURE_DRAG)
        upk_emit(pointer, track, UPK_EVENT_DRAG, &track->press);
    else if (track->shown.gesture == UPK_GESTURE_LASSO)
        extend_lasso(pointer, track, at);
}

/* Releasing */

static void click(upk_pointer *pointer, upk_track *track)
{
    upk_event about = track->press;
    about.hit = track->to_click;
    about.rank = track->rank_to_click;
    about.id_count = about.hit.id != UPK_NONE;
    upk_emit(pointer, track, UPK_EVENT_CLICK, &about);
    if (track->is_double)
        upk_emit(pointer, track, UPK_EVENT_DOUBLE_CLICK, &about);
    track->last_click = (upk_last_click){.valid = true,
                                         .was_double = track->is_double,
                                         .at = about.from,
                                         .device = track->device,
                                         .button = about.button,
                                         .time = about.time,
                                         .hit = about.hit};
}

static void take_release(upk_pointer *pointer, upk_track *track, const upk_input_step *step)
{
    if (step->lost) {
        upk_track_cancel(pointer, track, step->cause);
        return;
    }
    upk_gesture gesture = track->shown.gesture;
    upk_emit(pointer, track, UPK_EVENT_RELEASE, &track->press);
    if (gesture == UPK_GESTURE_NONE) {
        click(pointer, track);
    } else if (gesture == UPK_GESTURE_DRAG) {
        upk_event *drop = &upk_emit(pointer, track, UPK_EVENT_DROP, &track->press)->event;
        drop->blocker = blocker_of_step(pointer, step);
        if (step->count)
            drop->onto = pointer->hits.at[step->first];
    } else {
        upk_event_type type = gesture == UPK_GESTURE_RECT ? UPK_EVENT_RECT : UPK_EVENT_LASSO;
        upk_unread *area = upk_emit(pointer, track, type, &track->press);
        area->first_id = step->first;
        area->event.id_count = step->count;
        pointer->events_with_ids = pointer->events.count;
    }
    end_press(track);
}

void upk_take_step(upk_pointer *pointer, const upk_input_step *step)
{
    upk_track *track = &pointer->tracks[step->input.cursor];
    upk_input_type type = step->input.type;
    if (type == UPK_INPUT_ABORT) {
        for (int i = 0; i < UPK_MAX_CURSORS; i++)
            upk_track_cancel(pointer, &pointer->tracks[i], UPK_OK);
        return;
    }
    if (type == UPK_INPUT_CANCEL) {
        upk_track_cancel(pointer, track, UPK_OK);
        return;
    }
    if (type == UPK_INPUT_AWAY) {
        track->hover_serial = step->serial;
        track->shown.blocker = (upk_hit){0};
        upk_track_hover(pointer, track, NULL);
        return;
    }
    track->taken = step->input;
    track->shown.at = step->input.at;
    if (type == UPK_INPUT_MOVE)
        take_move(pointer, track);
    else if (type == UPK_INPUT_DOWN)
        take_press(pointer, track, step);
    else if (track->pressed)
        take_release(pointer, track, step);
}
