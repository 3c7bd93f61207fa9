#include "buffer.h"
#include "map/parsers.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

typedef struct xml_builder {
    XML_Parser parser;
    tree_file *file;
    tree_element *open[TREE_MAX_DEPTH + 1], **tail;
    int depth;
    bytes attributes;
} xml_builder;

static unsigned line_of(const xml_builder *builder)
{
    return (unsigned)XML_GetCurrentLineNumber(builder->parser);
}

static void stop(xml_builder *builder, const char *cause)
{
    tree_fail_at(builder->file, line_of(builder), cause);
    XML_StopParser(builder->parser, XML_FALSE);
}

static void start_element(void *user, const char *name, const char **attributes)
{
    xml_builder *builder = user;
    builder->attributes.size = 0;
    for (; *attributes; attributes++)
        buffer_append(&builder->attributes, *attributes, strlen(*attributes) + 1);
    tree_element *element = tree_create(builder->file, line_of(builder), name, builder->attributes);
    *builder->tail = builder->open[builder->depth++] = element;
    builder->tail = &element->children;
    if (!tree_allows_depth(builder->file, element->line, builder->depth) || tree_failed(element))
        XML_StopParser(builder->parser, XML_FALSE);
}

static void end_element(void *user, const char *name)
{
    (void)name;
    xml_builder *builder = user;
    builder->tail = &builder->open[--builder->depth]->next;
}

static void add_text(void *user, const char *piece, int length)
{
    xml_builder *builder = user;
    bytes *text = &builder->open[builder->depth - 1]->text;
    for (; !text->size && length && strchr(" \t\r\n", *piece); length--)
        piece++;
    if (length)
        buffer_append(text, piece, (size_t)length);
}

/* Tiled writes none, and entities or default attributes there can swell a small file. */
static void start_doctype(void *user, const char *name, const char *system, const char *public,
                          int has_declarations)
{
    (void)name, (void)system, (void)public;
    if (has_declarations)
        stop(user, "declarations within a DOCTYPE are not supported");
}

void xml_build(tree_file *file, bytes text)
{
    xml_builder builder = {XML_ParserCreate(NULL), file, .tail = &file->root};
    if (!builder.parser) {
        tree_fail_at(file, 1, "out of memory");
        return;
    }
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, start_element, end_element);
    XML_SetCharacterDataHandler(builder.parser, add_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, start_doctype);
    if (!XML_Parse(builder.parser, (const char *)text.data, (int)text.size, XML_TRUE)) {
        failure cause;
        failure_set(&cause, BAD_FILE, "it is %s (%s)",
                    builder.depth ? "cut off or damaged" : "not a Tiled file in XML or JSON",
                    XML_ErrorString(XML_GetErrorCode(builder.parser)));
        stop(&builder, cause.text);
    }
    XML_ParserFree(builder.parser);
    free(builder.attributes.data);
}
