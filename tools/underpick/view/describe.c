#include "view/describe.h"

#include "text.h"

#include <inttypes.h>

#define MOST_NAMES 8

description describe(const tool_document *document, upk_id id)
{
    description words;
    if (document->kind == DOCUMENT_MODEL) {
        const char *name = model_name(&document->model, id);
        if (*name)
            snprintf(words.text, sizeof words.text, "%s", name);
        else
            snprintf(words.text, sizeof words.text, "object %" PRIu64, id);
        return words;
    }
    const map_draw *draw = map_draw_of(&document->map, id);
    const map_layer *layer = &document->map.layers[draw->layer];
    if (layer->kind == MAP_TILES)
        snprintf(words.text, sizeof words.text, "%.48s cell %d,%d", layer->name, draw->cell.x,
                 draw->cell.y);
    else if (layer->kind == MAP_OBJECTS)
        snprintf(words.text, sizeof words.text, "%.48s object %d", layer->name, draw->object);
    else
        snprintf(words.text, sizeof words.text, "%.48s image", layer->name);
    return words;
}

void describe_print(const tool_document *document, const char *what, const upk_id *ids,
                    size_t count)
{
    printf("%s: %zu", what, count);
    for (size_t i = 0; i < count && i < MOST_NAMES; i++) {
        fputs(i ? "; " : ": ", stdout);
        text_print(stdout, describe(document, ids[i]).text);
    }
    puts(count > MOST_NAMES ? "; ..." : "");
}
