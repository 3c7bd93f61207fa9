/* The demos' interface, drawn on a canvas and added to a panel. A heading goes along the top, and
 * the rest is stacked upwards in a column from the bottom left corner. */
#ifndef COMMON_SHELL_WIDGETS_H
#define COMMON_SHELL_WIDGETS_H

#include "common/shell/panel.h"

enum {
    WIDGETS_PADDING = 10 /* inside a card */
};

typedef struct widgets_theme {
    canvas_color card, text, faint, accent;
} widgets_theme;

/* One frame's layout. */
typedef struct widgets_layout {
    canvas_2d *canvas;
    panel_layer *panel;
    const app_frame *frame;
    widgets_theme theme;
    bool compact;  /* the window is as small as a phone's, either way up */
    double margin; /* from the window's edges */
    double width;  /* of the column */
    double top;    /* of what is in the column so far */
    double chip_x; /* where the next chip goes, or 0 to start a row */
} widgets_layout;

/* Begins the panel. Call it, and all below, between canvas_begin and canvas_end. */
widgets_layout widgets_begin(canvas_2d *canvas, panel_layer *panel, const app_frame *frame,
                             widgets_theme theme);

/* The product's name with a line under it, and beside or below that the hints. They are left out
 * if NULL, or if the column has left no room.  */
void widgets_heading(widgets_layout *layout, const char *subtitle, const char *hints);

/* A card anywhere. */
void widgets_card(widgets_layout *layout, canvas_box box);

/* A card on the column, with a paragraph at its foot. Returns the room of that height above it. */
canvas_box widgets_stack(widgets_layout *layout, double height, const char *paragraph);

/* A line on the column about what has just happened. Empty text shows nothing. */
void widgets_notice(widgets_layout *layout, const char *text);

/* Buttons. Each does what its key does, and shows that key unless the user is touching. A chip goes
 * on the column; the others go on a card, and a bare button leaves its text to the caller. */
void widgets_chip(widgets_layout *layout, int key, const char *text, bool on);
void widgets_button(widgets_layout *layout, canvas_box box, int key, const char *name, bool on);

/* One of so many that share the width of a box, with the key '1' + index. */
canvas_box widgets_tab(widgets_layout *layout, canvas_box row, int index, int count,
                       const char *title, bool on);

/* The chip that counts a selection and clears it, unless that is empty. */
void widgets_selection(widgets_layout *layout, const upk_selection *selection);

#endif
