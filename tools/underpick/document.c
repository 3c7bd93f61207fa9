#include "document.h"

document_kind document_kind_of(const char *path)
{
    return path_has_extension(path, ".tmx") ? DOCUMENT_MAP : DOCUMENT_MODEL;
}

bool document_load(tool_document *document, const char *path, const load_progress *progress,
                   failure *why)
{
    *document = (tool_document){.kind = document_kind_of(path)};
    if (document->kind == DOCUMENT_MAP)
        return map_load(&document->map, path, why);
    if (model_load(&document->model, path, progress, why))
        return true;
    failure_locate(why, path);
    return false;
}

void document_close(tool_document *document)
{
    model_clear(&document->model);
    map_clear(&document->map);
}

bool document_frame(const tool_document *document, const camera_options *options,
                    tool_camera *camera, failure *why)
{
    if (document->kind == DOCUMENT_MODEL)
        return camera_frame(camera, options, document->model.bounds, why);
    *camera = (tool_camera){.view = {document->map.width, document->map.height}};
    return true;
}
