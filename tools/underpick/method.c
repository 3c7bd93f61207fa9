#include "method.h"

#include <stdio.h>
#include <string.h>

static const tool_method *const methods[] = {
    &model_ray_method,    &model_ids_method, &model_color_method, &map_pixel_method,
    &map_ids_method,      &map_color_method, &map_tile_method,
#ifdef HAVE_VULKAN
    &model_vulkan_method,
#endif
};

const tool_method *method_at(document_kind kind, size_t index)
{
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++)
        if (methods[i]->kind == kind && index-- == 0)
            return methods[i];
    return NULL;
}

const tool_method *method_find(document_kind kind, const char *name, failure *why)
{
    char known[128] = "";
    const tool_method *each;
    for (size_t i = 0; (each = method_at(kind, i)); i++) {
        if (!name || !strcmp(name, each->name))
            return each;
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", each->name);
    }
    failure_set(why, BAD_CALL, "--method for this kind of file is one of %s, not '%.80s'", known,
                name ? name : "");
    return NULL;
}

upk_hit method_number_hit(const tool_method *method, void *state, upk_hit hit)
{
    if (method->numbering && hit.exact & UPK_FIELD_PRIMITIVE)
        hit.primitive += method->numbering(state, hit.instance).primitives;
    return hit;
}

bool method_scan_pixels(method_answer *answer, void *state, const upk_view *view, upk_irect rect,
                        upk_result *scratch, upk_id *ids, failure *why)
{
    for (int y = rect.y; y < rect.y + rect.height && y < view->height; y++) {
        for (int x = rect.x; x < rect.x + rect.width && x < view->width; x++) {
            if (!answer(state, view, &(upk_query){.at = {x + 0.5, y + 0.5}}, scratch, why))
                return false;
            ids[(size_t)y * (size_t)view->width + (size_t)x] = upk_result_id(scratch);
        }
    }
    return true;
}

static bool peek(void *queue, const upk_view *view, const upk_query *query, upk_result *result,
                 failure *why)
{
    return method_succeeded(upk_queue_peek(queue, view, query, result), why);
}

bool method_scan_tiles(upk_queue *queue, method_run *run, void *state, const upk_view *view,
                       upk_result *scratch, upk_id *ids, failure *why)
{
    for (int y = 0; y < view->height; y += 2 * METHOD_REACH) {
        for (int x = 0; x < view->width; x += 2 * METHOD_REACH) {
            upk_query centre = {.at = {fmin(x + METHOD_REACH, view->width - 1),
                                       fmin(y + METHOD_REACH, view->height - 1)}};
            upk_irect tile = {x, y, 2 * METHOD_REACH, 2 * METHOD_REACH};
            if (!method_succeeded(upk_queue_hover(queue, &centre, NULL), why) ||
                !run(state, view, scratch, why) ||
                !method_scan_pixels(peek, queue, view, tile, scratch, ids, why))
                return false;
        }
    }
    return true;
}

double method_cutoff(const method_desc *desc)
{
    return desc->alpha.given ? desc->alpha.value : MAP_DEFAULT_CUTOFF;
}

bool method_succeeded(upk_status status, failure *why)
{
    return !status || FAIL(why, BAD_FILE, "%s", upk_status_text(status));
}
