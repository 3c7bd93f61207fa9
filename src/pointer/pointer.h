/* Each input becomes a *step*. Steps wait in a first-in, first-out *line*, and are *taken* from its
 * front in order, which turns them into events. A press asks its question as soon as it is fed,
 * even if other steps are ahead of it, so that it picks from the frame that the user saw. Hovers do
 * not go in the line: a serial number tells newer ones from older.
 *
 * Calls run one way: input, questions -> line -> gestures -> events, and forget -> gestures.
 * sightings.c calls none of the others. */
#ifndef UPK_POINTER_POINTER_H
#define UPK_POINTER_POINTER_H

#include <underpick/pointer.h>

#include "base/table.h"

enum {
    UPK_OPEN_HOVERS = 128, /* with more unanswered than this, the oldest is dropped */
    UPK_SIGHTINGS = 16     /* recent hovers remembered for each cursor */
};

typedef enum upk_asking {
    UPK_ASKS_NOTHING = 0,
    UPK_TO_ASK,
    UPK_ASKED,  /* it has a ticket */
    UPK_REPLIED /* answered, or lost */
} upk_asking;

typedef struct upk_input_step {
    uint64_t serial;
    upk_input input;
    uint64_t approach; /* its cursor's approach when it was fed or asked: see upk_sighting */
    bool held;         /* a hover was asked with a button down */

    upk_asking asking;
    upk_question question;
    upk_ticket ticket;
    uint64_t fed_in, asked_in; /* the frames in which the step came, and its question arose */

    /* The reply. `first` and `count` locate its hits in the pointer's `hits`, where any blocker
     * follows them; or for an area, its ids in the pointer's `ids`. */
    bool lost, has_hits, blocked;
    upk_status cause;
    uint32_t age;
    uint64_t answered_in; /* a frame number */
    size_t first, count;
} upk_input_step;

/* Finds a step by its question's ticket. */
typedef struct upk_open_ticket {
    upk_ticket ticket;
    uint64_t step; /* its index among all that were ever in line */
} upk_open_ticket;

typedef struct upk_input_line {
    UPK_ARRAY(upk_input_step) steps;
    size_t front;     /* the steps before it have been taken */
    uint64_t dropped; /* how many earlier steps have been removed from the array */
    upk_table tickets;

    /* Apart from the front step, none before `unasked` has a question still to ask, and none before
     * `unhanded` has one still to hand out in this frame. */
    size_t unasked, unhanded;
    bool front_handed;

    uint64_t front_since;  /* a frame number */
    uint64_t last_doubted; /* the newest serial when a question was last given up */
    size_t steps_with_hits;
} upk_input_line;

typedef struct upk_last_click {
    bool valid, was_double;
    upk_vec2 at;
    upk_device device;
    int button;
    double time;
    upk_hit hit;
} upk_last_click;

/* A *sighting* is the newest hover that found a given object during one *approach*, which is the
 * stretch of a cursor's input that leads up to a press. Approaches are numbered as input is fed, so
 * a late answer still joins the right one. */
typedef struct upk_sighting {
    upk_hit hit; /* its id is UPK_NONE once it is forgotten */
    upk_vec2 at;
    double time;
    upk_device device;
    uint64_t serial; /* of the hover; 0 for an empty slot */
    uint64_t approach;
    uint64_t forgotten_at; /* the newest serial at that moment, or 0 */
} upk_sighting;

typedef struct upk_track {
    /* As of the latest input. */
    upk_input fed;
    bool present, holds;
    int held_button;
    uint64_t approach;

    upk_sighting sightings[UPK_SIGHTINGS]; /* as of the latest answer */

    /* As of the latest step taken. */
    upk_input taken;
    upk_cursor shown;
    uint64_t hover_serial; /* of the newest answer that set what is hovered */
    bool pressed, is_double;
    upk_device device; /* of the press */
    upk_event press;
    upk_hit found;    /* what a forgiven press found itself */
    upk_hit to_click; /* what a click would name: the target, or with `cycle` the next object */
    size_t rank_to_click;
    upk_last_click last_click;
    UPK_ARRAY(upk_vec2) lasso;
} upk_track;

typedef struct upk_unread {
    upk_event event;
    size_t first_id;
} upk_unread;

struct upk_pointer {
    upk_pointer_desc desc;
    upk_track tracks[UPK_MAX_CURSORS];
    uint64_t serial, frame;

    upk_input_line line;
    UPK_ARRAY(upk_hit) hits;

    upk_input_step *in_hand; /* one of the steps, or `hover` */
    upk_input_step hover, open_hovers[UPK_OPEN_HOVERS];
    size_t hovers_deferred;
    int cursors_hovered; /* in this frame */
    int first_to_hover, last_hovered;

    UPK_ARRAY(upk_unread) events;
    size_t events_read;
    upk_ids ids;
    size_t events_with_ids; /* no event from this one on is an area */
    upk_event current;
};

#endif
