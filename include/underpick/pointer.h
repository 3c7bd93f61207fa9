/* A pointer turns raw input into events such as clicks, drags and box selections. It has no clock
 * and does not pick: it hands out *questions*, which are queries for the application to answer with
 * any method, at once or frames later. In each frame:
 *
 * 1. Give each input to upk_pointer_feed.
 * 2. With a GPU method, give each result of upk_queue_poll to upk_pointer_answer.
 * 3. For each upk_pointer_next_question: pick and call upk_pointer_answer, or upk_pointer_send.
 * 4. Act on each upk_pointer_next_event.
 *
 * Input is held back behind any press or release that has no answer yet. So late answers delay
 * events, but do not change which events come or their order. The exceptions are ENTER, LEAVE and
 * `forgive_time`, which depend on hovers, and hovers may be skipped.
 *
 * A question that holds back input for 256 frames is abandoned, with UPK_NO_ANSWER. For the
 * questions queued behind it, the 256 frames count from their own input, so several lost answers do
 * not multiply the delay. A drop or an area among them still gets 16 frames from when it is
 * asked. */
#ifndef UPK_POINTER_H
#define UPK_POINTER_H

#include <underpick/queue.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A *cursor* is one mouse, pen or finger. The application numbers them as it likes, from 0 to below
 * this. */
#define UPK_MAX_CURSORS 16

typedef enum upk_input_type {
    UPK_INPUT_MOVE = 0,
    UPK_INPUT_DOWN,   /* ignored while the cursor holds another button */
    UPK_INPUT_UP,     /* ignored unless the cursor holds that button */
    UPK_INPUT_AWAY,   /* the mouse left the window or the finger lifted: it hovers no more */
    UPK_INPUT_ABORT,  /* the focus was lost, or Escape pressed: cancels the press of every cursor */
    UPK_INPUT_CANCEL, /* in place of UP, as for a palm: cancels this cursor's press alone */
    UPK_INPUT_TICK    /* just updates the time of every cursor's hover: see `forgive_time` */
} upk_input_type;

/* The kind of device, which decides how far a press may move and still be a click. */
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
    uint32_t modifiers; /* not interpreted, only copied to questions and events */
    double time;        /* seconds on any clock; needed for double clicks and `forgive_time` */
    upk_device device;  /* a press keeps the device of its DOWN */
} upk_input;

/* What a press becomes when it moves too far to be a click. */
typedef enum upk_gesture {
    UPK_GESTURE_NONE = 0, /* it is cancelled, as when the button turns the camera instead */
    UPK_GESTURE_DRAG,
    UPK_GESTURE_RECT,
    UPK_GESTURE_LASSO
} upk_gesture;

/* Every press ends in exactly one of CLICK, DROP, RECT, LASSO and CANCEL. RELEASE comes just before
 * each of the first four. A press's *target* is the object that it acts on. */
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
    uint32_t modifiers; /* these three come from the input that caused the event */
    double time;
    upk_vec2 at;
    upk_vec2 from; /* where the press was */

    /* For ENTER and LEAVE, the object entered or left. Otherwise the target, as the press found it.
     * Its id is UPK_NONE if there is none, and for a box or a lasso. */
    upk_hit hit;
    size_t rank, hit_count; /* the target's rank, and how many objects the press found */
    bool blocked;           /* the press hit a blocker */
    uint32_t age;           /* of the press's answer, in frames */

    upk_hit onto; /* DROP: what is under the cursor, apart from the target */

    /* For upk_selection_apply: the target of a click, if any, or all that an area found. */
    const upk_id *ids;
    size_t id_count;

    upk_status cause; /* CANCEL: why an answer was lost; UPK_OK if none was */

    /* The blocker that the press hit, or for a DROP the one under the cursor, with its position and
     * normal. Its id is UPK_BLOCKER, or UPK_NONE if there was none. */
    upk_hit blocker;

    /* The target comes from a recent hover, and not from the press itself: see `forgive_time`.
     * `hit` is then that hover's, and counts as the first of `hit_count`. `blocker` and `age` are
     * still the press's own. */
    bool forgiven;
} upk_event;

typedef struct upk_pointer_desc {
    /* How far a mouse may move during a press and still click, and how far apart two clicks may be
     * and still count as being in the same place. In window units; default 4. */
    double slack;
    /* The longest time between the presses of a double click, in seconds; default 0.4. A negative
     * value turns double clicks off. */
    double double_time;

    /* Clicking again in the same place, too slowly for a double click, selects the next object that
     * the press found, and after the last one the first again. Until that CLICK event the target is
     * still the object last clicked, so it can be dragged or double-clicked. Set `through` in the
     * questions to reach hidden objects. */
    bool cycle;

    /* Called with the PRESS event when a press moves beyond the slack, to choose its gesture. It
     * must not call the pointer. Default: a drag if the press was on an object, and otherwise a
     * box. */
    upk_gesture (*choose)(void *user, const upk_event *press);
    void *user;
    upk_allocator allocator;

    /* What `slack` is for a mouse, these two are for a finger, in window units. A pen's limits are
     * halfway between the finger's and the mouse's. */
    double touch_slack;      /* movement during a tap; default: three times `slack` */
    double double_tap_slack; /* distance between taps; default: three times `touch_slack` */

    /* *Forgives* a click that misses an object which has just moved away. If a press finds nothing,
     * only a blocker, or only objects of lower priority, its target becomes an object that the
     * cursor hovered over at most this many seconds earlier and at most twice `slack` away. The
     * highest priority wins, and then the most recent. Default 0, which turns this off.
     *
     * - A hover takes the time of the latest input. So feed UPK_INPUT_TICK before each frame's
     *   questions, or else the hovers of a motionless cursor seem too old to count.
     * - Only hovers since the cursor's last release, AWAY or ABORT count. Touch is never forgiven.
     * - A press that is in time for a double click can be forgiven only to the first click's
     *   target, and the limits of time and distance above do not apply to it. A press that
     *   continues a `cycle` is not forgiven.
     * - A press that moves beyond the slack is no longer forgiven: `choose` and all later events
     *   get the target that the press itself found.
     *
     * A press that has its answer waits up to 4 more frames for the hovers before it, so ordinary
     * latency changes nothing. A press can still get a different target than it would with
     * immediate answers, and so gain or lose a double click, because:
     * - a hover may be later than that;
     * - a queue whose ring is full skips hovers;
     * - hovers asked while a drop awaits its answer still ignore the dragged object;
     * - a cursor remembers only its last 16 objects. */
    double forgive_time;
} upk_pointer_desc;

typedef enum upk_purpose {
    UPK_FOR_HOVER = 1, /* asked in every frame, as the scene may move under a still cursor */
    UPK_FOR_PRESS,
    UPK_FOR_DROP,
    UPK_FOR_AREA
} upk_purpose;

typedef struct upk_question {
    /* It comes with its shape and position set, and during a drag with the target as `ignore`.
     * Change it freely, for example to add a radius, a priority or `through`. */
    upk_query query;
    upk_purpose purpose; /* this field and those below are read-only */
    int cursor, button;
    uint32_t modifiers;
    upk_device device;
} upk_question;

/* The state of a cursor after all the events so far, for drawing highlights and selection boxes. */
typedef struct upk_cursor {
    upk_vec2 at;
    upk_hit hover; /* during a drag, what a drop would land on; its id is UPK_NONE for nothing */
    uint32_t age;  /* of the hover's answer, in frames */

    upk_gesture gesture;    /* the one under way */
    upk_vec2 from;          /* where it began */
    upk_id dragged;         /* a drag's target */
    const upk_vec2 *points; /* a lasso so far */
    size_t point_count;

    upk_hit blocker; /* the blocker under the cursor, such as the ground; else the id UPK_NONE */
} upk_cursor;

/* Once it has grown, it allocates nothing. No call waits. */
typedef struct upk_pointer upk_pointer;

/* `desc` may be NULL. */
UPK_API upk_status upk_pointer_create(const upk_pointer_desc *desc, upk_pointer **pointer);
UPK_API void upk_pointer_destroy(upk_pointer *pointer);

/* Gives the pointer one input. A second DOWN for a held button cancels the first press, whose UP
 * must have been lost. */
UPK_API upk_status upk_pointer_feed(upk_pointer *pointer, const upk_input *input);

/* Returns this frame's next question, which becomes the *current* one; or NULL, which ends the
 * frame. The pointer owns it. Answer, send or defer it before any other call that writes the
 * pointer. If it is left alone, it comes again in the next frame. */
UPK_API upk_question *upk_pointer_next_question(upk_pointer *pointer);

/* Answers the question that has this ticket, or the current question if `ticket` is 0. `result` is
 * not kept. A result that is NULL, stale or not UPK_OUTCOME_ANSWERED cancels a press or a drop. A
 * hover that was sent to a queue may also be answered at once, from upk_queue_peek.
 * UPK_UNKNOWN_TICKET changes nothing, so the queue may be shared with other code. */
UPK_API upk_status upk_pointer_answer(upk_pointer *pointer, upk_ticket ticket,
                                      const upk_result *result);

/* Sends the current question to a queue, as a hover or a request. A busy queue is not a failure:
 * the question comes again. Any other error is returned, and the question counts as lost. */
UPK_API upk_status upk_pointer_send(upk_pointer *pointer, upk_queue *queue);

/* Says that the current question will be answered later, under a ticket that the application
 * chooses. Use it for a worker thread, or for several queues, whose own tickets would clash. */
UPK_API upk_status upk_pointer_defer(upk_pointer *pointer, upk_ticket ticket);

/* The unanswered question that has this ticket, or NULL. Use it to merge a late answer with another
 * method's. It is valid until the pointer is next written. */
UPK_API const upk_question *upk_pointer_recall(const upk_pointer *pointer, upk_ticket ticket);

/* The next event, or NULL. It is valid until the pointer is next written, except that
 * upk_pointer_forget leaves it valid. */
UPK_API const upk_event *upk_pointer_next_event(upk_pointer *pointer);

/* The state of a cursor. Never NULL. It is valid until the pointer is next written. */
UPK_API const upk_cursor *upk_pointer_cursor(const upk_pointer *pointer, int cursor);

/* Call this when an object is deleted. From then on only LEAVE and CANCEL events name it, even
 * among the events that have not been read yet. Call upk_queue_forget too, for answers that are
 * still in flight. */
UPK_API void upk_pointer_forget(upk_pointer *pointer, upk_id id);

#ifdef __cplusplus
}
#endif

#endif
