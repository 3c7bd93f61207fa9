#include "document.h"

#include "formats.h"

document_kind document_kind_of(const char *path)
{
    return file_identify(path).format == FORMAT_TILED ? DOCUMENT_MAP : DOCUMENT_MODEL;
}

bool document_check(const char *path, failure *why)
{
    const char *unread = file_identify(path).unread;
    if (!unread)
        return true;
    failure_set(why, BAD_FILE, "the tool does not read this kind of file: it is %s", unread);
    failure_locate(why, path);
    return false;
}

bool document_load(tool_document *document, const char *path, const load_progress *progress,
                   failure *why)
{
    *document = (tool_document){.kind = document_kind_of(path)};
    if (!document_check(path, why))
        return false;
    if (document->kind == DOCUMENT_MAP)
        return map_load(&document->map, path, why);
    if (model_load(&document->model, path, progress, why))
        return true;
    failure_locate(why, path);
    return false;
}

const warning_list *document_warnings(const tool_document *document)
{
    return document->kind == DOCUMENT_MAP ? &document->map.warnings : &document->model.warnings;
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
        return camera_frame(camera, options, &document->model, why);
    *camera = (tool_camera){.view = {document->map.width, document->map.height}};
    return true;
}
