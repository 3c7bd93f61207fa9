/* The pointer: turns input and answers into what the player meant. It has no clock and does no
 * picking of its own, so it suits any method, early or late. Each frame:
 *
 * 1. Give each input to upk_pointer_feed.
 * 2. With a GPU method, give each result of upk_queue_poll to upk_pointer_answer.
 * 3. For each upk_pointer_next_question: pick and call upk_pointer_answer, or upk_pointer_send.
 * 4. Act on each upk_pointer_next_event.
 *
 * Input waits behind a press or a release that has no answer yet. So lateness changes when events
 * come, and, but for enters and leaves, neither which come nor their order. `forgive_time` is the
 * exception, as it rests on hovers, which may be skipped: see upk_pointer_desc.
 *
 * A question that holds up input for 256 frames is given up, as UPK_NO_ANSWER. For those then
 * waiting behind it, the 256 frames run from their own input, so that lost answers do not add up.
 * A drop or an area among them still has 16 frames once it is asked. */
#ifndef UPK_POINTER_H
#define UPK_POINTER_H

#include <underpick/queue.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A *cursor* is one mouse, pen or finger. They are numbered from 0, as the application likes. */
#define UPK_MAX_CURSORS 16

typedef enum upk_input_type {
    UPK_INPUT_MOVE = 0,
    UPK_INPUT_DOWN,   /* ignored while the cursor holds another button */
    UPK_INPUT_UP,     /* ignored unless the cursor holds that button */
    UPK_INPUT_AWAY,   /* the mouse left the window or the finger lifted: it hovers no more */
    UPK_INPUT_ABORT,  /* the focus was lost, or Escape pressed: cancels the press of every cursor */
    UPK_INPUT_CANCEL, /* in place of UP, as for a palm: cancels this cursor's press alone */
    UPK_INPUT_TICK    /* only gives the time, to the hovers of every cursor: see `forgive_time` */
} upk_input_type;

/* What an input comes from, which decides its slack. */
typedef enum upk_device {
    UPK_DEVICE_MOUSE = 0,
    UPK_DEVICE_TOUCH,
    UPK_DEVICE_PEN
} upk_device;

typedef struct upk_input {
    upk_input_type type;
    int cursor;
    upk_vec2 at;        /* window units; read only for MOVE, DOWN and UP */
    int button;         /* in the application's own numbering */
    uint32_t modifiers; /* only passed on */
    double time;        /* seconds on any clock; only double clicks and forgiving need it */
    upk_device device;  /* a press keeps that of its DOWN */
} upk_input;

/* What a press becomes when it moves. */
typedef enum upk_gesture {
    UPK_GESTURE_NONE = 0, /* it is cancelled, as when the button turns the camera instead */
    UPK_GESTURE_DRAG,
    UPK_GESTURE_RECT,
    UPK_GESTURE_LASSO
} upk_gesture;

/* Every press ends in just one of CLICK, DROP, RECT, LASSO and CANCEL. RELEASE comes just before
 * each of the first four. */
typedef enum upk_event_type {
    UPK_EVENT_ENTER = 1,
    UPK_EVENT_LEAVE,
    UPK_EVENT_PRESS,
    UPK_EVENT_RELEASE,
    UPK_EVENT_CLICK,
    UPK_EVENT_DOUBLE_CLICK, /* after the second CLICK */
    UPK_EVENT_DRAG_START,
    UPK_EVENT_DRAG, /* each move of a drag, the first too */
    UPK_EVENT_DROP,
    UPK_EVENT_RECT,
    UPK_EVENT_LASSO,
    UPK_EVENT_CANCEL /* comes with no PRESS if the press never had a target to report */
} upk_event_type;

typedef struct upk_event {
    upk_event_type type;
    int cursor, button;
    uint32_t modifiers; /* these three are of the cursor's input that led to the event */
    double time;
    upk_vec2 at;
    upk_vec2 from; /* where the press was */

    /* What was entered or left, or else the target, as the press found it. Its id is UPK_NONE for
     * nothing, and for a box or a lasso. */
    upk_hit hit;
    size_t rank, hit_count; /* the target's rank among so many things that the press found */
    bool blocked;           /* the press met a blocker */
    uint32_t age;           /* of the press's answer, in frames */

    upk_hit onto; /* DROP: what is under the cursor, apart from the target */

    /* For upk_selection_apply: the target of a click, if any, or all that an area found. */
    const upk_id *ids;
    size_t id_count;

    upk_status cause; /* CANCEL: why an answer was lost; UPK_OK if none was */

    /* The blocker that the press met, or for a DROP the one under the drop, with its position and
     * normal. Its id is UPK_BLOCKER, or UPK_NONE if there was none. */
    upk_hit blocker;

    /* The press did not find its target: see `forgive_time`. `hit` is then as it was last seen, and
     * is counted as the first of `hit_count`. `blocker` and `age` are still the press's own. */
    bool forgiven;
} upk_event;

typedef struct upk_pointer_desc {
    /* How far a mouse's press may move and be a click, and how far apart two clicks may be and
     * count as in one place. In window units; default 4. */
    double slack;
    /* The most seconds between a double click's presses; default 0.4. Negative allows none. */
    double double_time;

    /* Makes a slow click in the place of the last one name the next thing of the press's answer,
     * round and round. Until that CLICK the target is the thing last clicked, so it can be dragged
     * or double-clicked. Ask with `through` to reach hidden things. */
    bool cycle;

    /* Is given the PRESS event when a press moves past the slack. It must not call the pointer.
     * Default: a drag from a thing, and a box from nothing. */
    upk_gesture (*choose)(void *user, const upk_event *press);
    void *user;
    upk_allocator allocator;

    /* The same two limits for a finger. A pen's lie halfway between these and the mouse's. */
    double touch_slack;      /* default: three times `slack` */
    double double_tap_slack; /* default: three times `touch_slack` */

    /* Forgives a click on a thing that has just moved away. A press that finds nothing, only a
     * blocker, or only things of lower priority goes to what its cursor hovered at most so many
     * seconds before and twice `slack` away: to the highest priority, and then to the latest.
     * Default 0, for never.
     *
     * - A hover has the time of the latest input. So feed UPK_INPUT_TICK before each frame's
     *   questions, or hovers under a still cursor seem old, and do not count.
     * - Only hovers since the cursor's last release, AWAY or ABORT count. Touch is never forgiven.
     * - A press in time for a double click is forgiven only to the first click's target, and then
     *   whatever these two limits are. A press that goes on with a `cycle` is not forgiven.
     * - A press that moves past the slack is no longer forgiven: `choose` and all later events
     *   have the target that it found itself.
     *
     * A press that has its answer waits up to 4 frames more for the hovers before it, so lateness
     * alone changes nothing. But a hover may be later still; a queue whose ring is full skips
     * hovers; those asked while a drop waits still ignore its target; and a cursor remembers only
     * its last 16 things. Then a press may have another target than with answers at once, and so
     * make or miss a double click. */
    double forgive_time;
} upk_pointer_desc;

typedef enum upk_purpose {
    UPK_FOR_HOVER = 1, /* asked in every frame, as the scene may move under a still cursor */
    UPK_FOR_PRESS,
    UPK_FOR_DROP,
    UPK_FOR_AREA
} upk_purpose;

typedef struct upk_question {
    /* The shape and its place, and during a drag the target as `ignore`. Change it at will:
     * give it a radius, a priority or `through`. */
    upk_query query;
    upk_purpose purpose; /* this and the rest are only for reading */
    int cursor, button;
    uint32_t modifiers;
    upk_device device;
} upk_question;

/* How a cursor stands once all the events so far have been read: what to draw. */
typedef struct upk_cursor {
    upk_vec2 at;
    upk_hit hover; /* during a drag, what a drop would land on; its id is UPK_NONE for nothing */
    uint32_t age;  /* of the hover's answer, in frames */

    upk_gesture gesture;    /* the one under way */
    upk_vec2 from;          /* where it began */
    upk_id dragged;         /* a drag's target */
    const upk_vec2 *points; /* a lasso so far */
    size_t point_count;

    upk_hit blocker; /* the one that the hover met, such as the ground; else its id is UPK_NONE */
} upk_cursor;

/* Once it has grown, it allocates nothing. No call waits. */
typedef struct upk_pointer upk_pointer;

/* `desc` may be NULL. */
UPK_API upk_status upk_pointer_create(const upk_pointer_desc *desc, upk_pointer **pointer);
UPK_API void upk_pointer_destroy(upk_pointer *pointer);

/* A second DOWN of a held button cancels the first, whose UP must have gone astray. */
UPK_API upk_status upk_pointer_feed(upk_pointer *pointer, const upk_input *input);

/* Hands out this frame's next question, or NULL, which ends the frame. Answer, send or defer it
 * before any other call that writes the pointer; or leave it, and it comes again next frame. */
UPK_API upk_question *upk_pointer_next_question(upk_pointer *pointer);

/* Answers the question that has that ticket, or for 0 the one in hand. A result that is NULL or not
 * UPK_OUTCOME_ANSWERED cancels a press or a drop, and so does a stale one. A hover that was sent
 * may also be answered at once, from upk_queue_peek. UPK_UNKNOWN_TICKET changes nothing, so a queue
 * may be shared with other askers. */
UPK_API upk_status upk_pointer_answer(upk_pointer *pointer, upk_ticket ticket,
                                      const upk_result *result);

/* Gives the question in hand to a queue, as a hover or a request. If the queue is busy, that is no
 * failure: the question comes again. Any other refusal is returned, and loses the answer. */
UPK_API upk_status upk_pointer_send(upk_pointer *pointer, upk_queue *queue);

/* Says that the question in hand will be answered later, under a ticket of the application's own:
 * for a worker thread, or for several queues, whose tickets would clash. */
UPK_API upk_status upk_pointer_defer(upk_pointer *pointer, upk_ticket ticket);

/* The open question that has that ticket, or NULL: for merging its late answer with another
 * method's. It lasts until the pointer is next written. */
UPK_API const upk_question *upk_pointer_recall(const upk_pointer *pointer, upk_ticket ticket);

/* The next event, or NULL. It lasts until the pointer is next written, but outlives a forget. */
UPK_API const upk_event *upk_pointer_next_event(upk_pointer *pointer);

/* Never NULL. It lasts until the pointer is next written. */
UPK_API const upk_cursor *upk_pointer_cursor(const upk_pointer *pointer, int cursor);

/* Says that a thing is gone. From now on only a LEAVE or a CANCEL names it, even among the events
 * not yet read. For answers that are still on their way, call upk_queue_forget as well. */
UPK_API void upk_pointer_forget(upk_pointer *pointer, upk_id id);

#ifdef __cplusplus
}
#endif

#endif
