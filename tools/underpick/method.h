/* The ways to pick in a document, behind one interface. */
#ifndef TOOL_METHOD_H
#define TOOL_METHOD_H

#include "document.h"

#include <underpick/gl.h>

typedef struct method_desc {
    const tool_document *document; /* outlives the method */
    /* The loader of a context that is current, such as a window's. If it is NULL, a method that
     * needs OpenGL makes a headless context of its own. */
    upk_gl_loader get_proc_address;
    optional_number alpha; /* for maps: see method_cutoff */
} method_desc;

/* Waits for the answer. The view may differ from call to call. */
typedef bool method_answer(void *state, const upk_view *view, const upk_query *query,
                           upk_result *result, failure *why);

/* What to add to the library's numbers to get those of the object. */
typedef struct number_shift {
    uint32_t vertices, primitives;
} number_shift;

typedef struct tool_method {
    const char *name;
    document_kind kind;
    bool sees_through;

    /* Returns the state that the other calls take, or NULL. */
    void *(*open)(const method_desc *desc, failure *why);
    void (*close)(void *state);
    method_answer *answer;

    /* The id that is visible at each pixel of the view, row by row. May be NULL where `answer` is
     * quick enough to be asked about each one. */
    bool (*scan)(void *state, const upk_view *view, upk_result *scratch, upk_id *ids, failure *why);

    /* For one of the library's instances. NULL for a method that knows no vertices, and so finds no
     * edges and cannot snap; its primitives need no shift. */
    number_shift (*numbering)(void *state, uint64_t instance);
} tool_method;

extern const tool_method model_ray_method, model_ids_method, model_color_method,
    model_vulkan_method;
extern const tool_method map_pixel_method, map_ids_method, map_color_method, map_tile_method;

/* The methods for a kind of document, the default first; NULL past the last. */
const tool_method *method_at(document_kind kind, size_t index);

/* A NULL name gives the default. */
const tool_method *method_find(document_kind kind, const char *name, failure *why);

/* A hit of the method's, with its primitive numbered through the whole object. */
upk_hit method_number_hit(const tool_method *method, void *state, upk_hit hit);

/* Does the part of a scan that is within `rect`, by asking `answer` about each pixel. */
bool method_scan_pixels(method_answer *answer, void *state, const upk_view *view, upk_irect rect,
                        upk_result *scratch, upk_id *ids, failure *why);

/* The `reach` that method_scan_tiles needs of a queue. */
#define METHOD_REACH 256

/* Runs a GPU method's frames until its one open ticket ends. */
typedef bool method_run(void *state, const upk_view *view, upk_result *result, failure *why);

/* Does a scan through a queue. The pixels around a hover are kept, so one pass answers for a whole
 * tile. */
bool method_scan_tiles(upk_queue *queue, method_run *run, void *state, const upk_view *view,
                       upk_result *scratch, upk_id *ids, failure *why);

/* The alpha above which a pixel of a map counts. */
double method_cutoff(const method_desc *desc);

/* True for UPK_OK; any other status becomes the failure. */
bool method_succeeded(upk_status status, failure *why);

#endif
