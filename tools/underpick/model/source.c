#include "model/source.h"

#include "model/repair.h"
#include "text.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

typedef struct stream {
    struct aiFile face;
    FILE *file;
    size_t start, size; /* of what follows any byte-order mark, which few importers expect */
} stream;

static size_t stream_read(struct aiFile *face, char *to, size_t size, size_t count)
{
    return fread(to, size, count, ((stream *)face)->file);
}

static size_t stream_tell(struct aiFile *face)
{
    const stream *self = (stream *)face;
    return (size_t)ftello(self->file) - self->start;
}

static size_t stream_size(struct aiFile *face)
{
    return ((stream *)face)->size;
}

static enum aiReturn stream_seek(struct aiFile *face, size_t offset, enum aiOrigin origin)
{
    const stream *self = (stream *)face;
    if (origin != aiOrigin_SET)
        offset += origin == aiOrigin_CUR ? stream_tell(face) : self->size;
    return fseeko(self->file, (off_t)(self->start + offset), SEEK_SET) ? aiReturn_FAILURE
                                                                       : aiReturn_SUCCESS;
}

static void stream_close(struct aiFileIO *io, struct aiFile *face)
{
    (void)io;
    fclose(((stream *)face)->file);
    free(face);
}

static FILE *open_on_disk(const model_source *source, const char *path, size_t *size, failure *why)
{
    FILE *file = path_open_reference(path, size, why);
    if (file)
        source->hook.opened(source->hook.user, *size);
    return file;
}

static FILE *open_anywhere(const model_source *source, const char *path, size_t *size)
{
    for (size_t i = 0; i < source->memory_file_count; i++) {
        const memory_file *file = &source->memory_files[i];
        size_t length = strlen(path), tail = strlen(file->name);
        if (length >= tail && !strcmp(path + length - tail, file->name)) {
            *size = file->content.size;
            return fmemopen(file->content.data, *size, "rb");
        }
    }
    failure ignored;
    return open_on_disk(source, path, size, &ignored);
}

static struct aiFile *stream_open(struct aiFileIO *io, const char *path, const char *mode)
{
    model_source *from = (model_source *)io->UserData;
    size_t size;
    FILE *file = mode[0] == 'r' ? open_anywhere(from, path, &size) : NULL;
    if (!file)
        return NULL;
    /* A glTF buffer is raw numbers, which may start with any bytes. */
    size_t start = 0;
    if (!from->memory_file_count) {
        char head[3];
        file = repair_file(file, path, &size, strcmp(path, from->path) ? NULL : &from->origin);
        if (!file)
            return NULL;
        start = text_bom_size(head, fread(head, 1, sizeof head, file));
    }
    stream *self = allocate(1, sizeof *self);
    *self = (stream){{.ReadProc = stream_read,
                      .TellProc = stream_tell,
                      .FileSizeProc = stream_size,
                      .SeekProc = stream_seek},
                     file,
                     start,
                     size - start};
    stream_seek(&self->face, 0, aiOrigin_SET);
    return &self->face;
}

bool source_read(const model_source *source, const char *reference, bytes *read, failure *why)
{
    *read = (bytes){0};
    char *path = path_beside(source->path, reference);
    bool done = read_whole(open_on_disk(source, path, &read->size, why), read, why);
    free(path);
    if (!done)
        failure_locate(why, reference);
    return done;
}

static void explain(const char *path, const char *error, failure *why)
{
    /* For a name that it does not know, Assimp guesses a format from any word that it finds. */
    const char *extension = strrchr(path, '.');
    if (strstr(error, "No suitable reader") || !extension || !aiIsExtensionSupported(extension))
        failure_set(why, BAD_FILE, "it is not in a model format that Assimp reads");
    else if (strstr(error, "bad_alloc") || strstr(error, "bad_array_new_length"))
        failure_set(why, BAD_FILE, "the file is damaged, or too large for memory");
    else
        failure_set(why, BAD_FILE, "Assimp cannot read it: %.*s", (int)strcspn(error, "\r\n"),
                    error);
}

const struct aiScene *source_import(model_source *source, const char *path, bool collada_names,
                                    failure *why)
{
    struct aiFileIO io = {stream_open, stream_close, (aiUserData)source};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, collada_names);
    const struct aiScene *scene =
        aiImportFileExWithProperties(path, aiProcess_Triangulate, &io, settings);
    aiReleasePropertyStore(settings);
    if (!scene)
        explain(path, aiGetErrorString(), why);
    return scene;
}
