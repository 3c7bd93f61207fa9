/* An interface over a scene, which takes its own clicks. Its parts are sprites to Underpick: a card
 * is a blocker, and a button is a thing whose id names the key that it stands for. Each frame:
 *
 *     offer each of the pointer's questions to panel_answer, and only then to the scene
 *     for an event that panel_owns, act on panel_key
 *     draw the scene, then panel_begin and the parts
 *
 * So a press is judged against the parts as they were last drawn. */
#ifndef COMMON_SHELL_PANEL_H
#define COMMON_SHELL_PANEL_H

#include "common/shell/canvas.h"

#include <underpick/pointer.h>
#include <underpick/sprites.h>

enum {
    PANEL_MAX_PARTS = 32
};

typedef struct panel_part {
    upk_rect rect;
    upk_id id;
} panel_part;

typedef struct panel_layer {
    const app_frame *frame; /* between panel_begin and the end of that frame */
    upk_view view;
    upk_result *result;
    upk_id hovered;
    panel_part parts[PANEL_MAX_PARTS]; /* from back to front */
    size_t count;
} panel_layer;

upk_status panel_create(panel_layer *panel);
void panel_destroy(panel_layer *panel);

/* Forgets the last frame's parts. */
void panel_begin(panel_layer *panel, const app_frame *frame);

/* These draw nothing. A button returns true if the mouse is over it. A label takes up room, but
 * lets picks through. */
void panel_add_card(panel_layer *panel, canvas_box box);
bool panel_add_button(panel_layer *panel, canvas_box box, int key, const char *name);
void panel_add_label(panel_layer *panel, canvas_box box);

/* True if the box overlaps no part so far. */
bool panel_has_room(const panel_layer *panel, canvas_box box);

/* Answers the question in hand if it is about a point on the panel, and then returns true. */
bool panel_answer(panel_layer *panel, upk_pointer *pointer, const upk_question *question);

/* True if a card or a button is there. */
bool panel_covers(panel_layer *panel, upk_vec2 at);

/* True if the event's press was on the panel. The scene must have no blockers of its own. */
bool panel_owns(const upk_event *event);

/* The key of the button that has that id, or 0. */
int panel_key(upk_id id);

/* For a program that has no pointer to answer: true for a press on the panel, which the scene must
 * not get. A button's key is sent to the next frame. */
bool panel_take_press(panel_layer *panel, app_shell *app, const app_event *event);

#endif
