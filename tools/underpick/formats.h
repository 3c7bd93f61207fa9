/* Tells what a file is, from its name and its first bytes. */
#ifndef TOOL_FORMATS_H
#define TOOL_FORMATS_H

typedef enum file_format {
    FORMAT_OTHER, /* left to Assimp, as is a file that cannot be opened */
    FORMAT_GLTF,
    FORMAT_OBJ,
    FORMAT_3MF,
    FORMAT_TILED
} file_format;

typedef struct file_identity {
    file_format format;
    const char *unread; /* what it is, such as "an LDtk project", if the tool does not read those */
} file_identity;

file_identity file_identify(const char *path);

#endif
