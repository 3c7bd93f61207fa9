#include "model/zipped_xml.h"

#include <expat.h>
#include <stdio.h>
#include <string.h>

/* What expat is asked to put between a namespace and a local name. */
#define SEPARATOR ' '

typedef struct xml_stream {
    XML_Parser parser;
    xml_listener listener;
    failure *why;
    bool stopped;
} xml_stream;

static const char *local_name(const char *name)
{
    const char *separator = strrchr(name, SEPARATOR);
    return separator ? separator + 1 : name;
}

const char *xml_attribute(const xml_start *start, const char *name)
{
    for (const char *const *pair = start->attributes; *pair; pair += 2)
        if (!strcmp(local_name(*pair), name))
            return pair[1];
    return NULL;
}

static void start_element(void *user, const char *name, const char **attributes)
{
    xml_stream *self = user;
    char space[256] = "";
    xml_start start = {space, local_name(name), attributes};
    if (start.name != name && start.name - name <= (ptrdiff_t)sizeof space)
        memcpy(space, name, (size_t)(start.name - name - 1));
    self->stopped = !self->listener.element(self->listener.user, &start, self->why);
    if (self->stopped)
        XML_StopParser(self->parser, XML_FALSE);
}

static void start_prefix(void *user, const char *prefix, const char *space)
{
    const xml_stream *self = user;
    if (prefix && space)
        self->listener.prefix(self->listener.user, prefix, space);
}

static bool pump(xml_stream *self, zip_file_t *file)
{
    char block[1 << 16];
    for (zip_int64_t size = 1; size;) {
        size = zip_fread(file, block, sizeof block);
        if (size < 0)
            return FAIL(self->why, BAD_FILE, "it is damaged (%s)", zip_file_strerror(file));
        if (XML_Parse(self->parser, block, (int)size, !size))
            continue;
        if (!self->stopped)
            failure_set(self->why, BAD_FILE, "it is cut off or damaged (%s)",
                        XML_ErrorString(XML_GetErrorCode(self->parser)));
        snprintf(block, sizeof block, "line %lu", XML_GetCurrentLineNumber(self->parser));
        failure_locate(self->why, block);
        return false;
    }
    return true;
}

bool zipped_xml_read(zip_t *archive, const char *name, xml_listener listener, failure *why)
{
    name += strspn(name, "/");
    zip_int64_t index = zip_name_locate(archive, name, 0);
    zip_file_t *file = index >= 0 ? zip_fopen_index(archive, (zip_uint64_t)index, 0)
                                  : zip_fopen(archive, name, ZIP_FL_NOCASE);
    xml_stream self = {XML_ParserCreateNS(NULL, SEPARATOR), listener, why};
    bool read = file && self.parser;
    if (read) {
        XML_SetUserData(self.parser, &self);
        XML_SetStartElementHandler(self.parser, start_element);
        XML_SetStartNamespaceDeclHandler(self.parser, listener.prefix ? start_prefix : NULL);
        read = pump(&self, file);
    } else {
        failure_set(why, BAD_FILE, "%s", file ? "out of memory" : zip_strerror(archive));
    }
    if (!read)
        failure_locate(why, name);
    XML_ParserFree(self.parser);
    if (file)
        zip_fclose(file);
    return read;
}
