/* Reads glTF's MASK materials, and the alpha of their textures. */
#ifndef TOOL_CUTOUT_H
#define TOOL_CUTOUT_H

#include "model/model.h"
#include "model/source.h"
#include "names.h"

typedef struct cutout_reader {
    tool_model *model; /* gets the textures, each once */
    const model_source *source;
    const struct aiScene *scene;
    name_table references; /* from how materials name a texture to its index in the model */
} cutout_reader;

/* Leaves `cutout` without vertices unless the mesh's material is a MASK. */
bool cutout_read(cutout_reader *reader, const struct aiMesh *mesh, model_cutout *cutout,
                 failure *why);
void cutout_reader_clear(cutout_reader *reader);

#endif
