#include "document.h"

document_kind document_kind_of(const char *path)
{
    (void)path;
    return DOCUMENT_MODEL;
}

bool document_load(tool_document *document, const char *path, const load_progress *progress,
                   failure *why)
{
    *document = (tool_document){.kind = document_kind_of(path)};
    if (model_load(&document->model, path, progress, why))
        return true;
    failure_locate(why, path);
    return false;
}

void document_close(tool_document *document)
{
    model_clear(&document->model);
}

bool document_frame(const tool_document *document, const camera_options *options,
                    tool_camera *camera, failure *why)
{
    return camera_frame(camera, options, document->model.bounds, why);
}
