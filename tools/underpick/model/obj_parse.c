/* tinyobjloader parses the vertices and the faces. It knows no continued lines, passes over lines
 * and points, and takes what is not a number for 0, so each statement is looked at here first. */
#include "bridges/tinyobj.h"
#include "model/obj.h"
#include "names.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

typedef struct obj_parser {
    obj_file *file;
    char *at, *end;
    unsigned line;
    size_t numbers; /* how many the latest vertex has */
    name_table objects, materials;
    const char *group; /* the latest that was named */
    warning_list *warnings;
    failure *why;
    bool failed;
} obj_parser;

/* Ends the statement with a zero, and blanks the breaks at which it was continued. */
static char *cut_statement(obj_parser *self)
{
    char *start = self->at;
    for (bool continued = true; continued;) {
        char *end = self->at + strcspn(self->at, "\r\n");
        size_t gap = end[0] == '\r' && end[1] == '\n' ? 2 : 1;
        self->line += *end != '\0' || end == self->end;
        continued = *end && end > self->at && end[-1] == '\\' && *start != '#';
        if (continued)
            memset(end - 1, ' ', gap + 1);
        else
            *end = '\0';
        self->at = end + gap;
    }
    return start + strspn(start, BLANKS);
}

static void start_run(obj_file *file, size_t object, size_t material)
{
    file->runs = grow(file->runs, file->run_count, sizeof *file->runs);
    file->runs[file->run_count++] =
        (obj_run){object, material, file->element_count, file->corner_count, file->vertex_count};
}

static obj_run *last_run(const obj_parser *self)
{
    return &self->file->runs[self->file->run_count - 1];
}

static size_t add_object(obj_file *file, const char *name)
{
    file->names = grow(file->names, file->object_count, sizeof *file->names);
    file->names[file->object_count] = name ? copy_text(name) : NULL;
    return file->object_count++;
}

/* An `o` goes back to the object of that name if there is one, but a `g` is always a new object. */
static void take_name(obj_parser *self, const char *name, bool is_group)
{
    const char *current = is_group ? self->group : self->file->names[last_run(self)->object];
    if ((current && !strcmp(name, current)) || (!is_group && !*name))
        return;
    size_t object = 0;
    bool known = names_find(&self->objects, name, &object);
    if (is_group || !known)
        object = add_object(self->file, name);
    if (!known)
        names_add(&self->objects, name, object);
    if (is_group)
        self->group = self->file->names[object];
    start_run(self->file, object, last_run(self)->material);
}

static void take_material(obj_parser *self, const char *name)
{
    size_t material = self->line;
    if (!names_find(&self->materials, name, &material))
        names_add(&self->materials, name, material);
    obj_run *run = last_run(self);
    if (run->material && run->material != material &&
        run->first_element < self->file->element_count)
        start_run(self->file, run->object, material);
    else
        run->material = material;
}

static char *trimmed(char *text)
{
    for (size_t length = strlen(text); length && strchr(BLANKS, text[length - 1]);)
        text[--length] = '\0';
    return text;
}

/* How many of the first words are numbers. A decimal comma becomes a point. */
static size_t count_numbers(char *text)
{
    size_t count = 0;
    for (char *comma = text; (comma = strchr(comma, ','));)
        *comma = comma[1] >= '0' && comma[1] <= '9' ? '.' : ' ';
    for (size_t length; (length = strspn(text, "0123456789.+-eE")); count++) {
        if (text[length] && !strchr(BLANKS, text[length]))
            break;
        text += length + strspn(text + length, BLANKS);
    }
    return count;
}

static void pass_over(obj_parser *self, const char *keyword)
{
    if (names_include("curv curv2 surf", keyword))
        warning_add(self->warnings, "its free-form curves and surfaces are left out");
    else if (!names_include("vn vp vc s mg mtllib maplib usemap bevel c_interp d_interp lod "
                            "shadow_obj trace_obj ctech stech cstype deg bmat step parm trim hole "
                            "scrv sp end con \x1A",
                            keyword))
        warning_add(self->warnings, "the statement '%.40s' is unknown, and is ignored", keyword);
}

/* True if the parser is to have the statement. */
static bool take_statement(obj_parser *self, char *keyword, char *rest)
{
    obj_file *file = self->file;
    char kind = (char)(keyword[1] ? 0 : keyword[0]);
    if (kind == 'v' || !strcmp(keyword, "vt")) {
        rest[strcspn(rest, "#")] = '\0';
        self->numbers = count_numbers(rest);
        return true;
    }
    if (kind == 'f' || kind == 'l' || kind == 'p') {
        rest[strcspn(rest, "#")] = '\0';
        file->elements = grow(file->elements, file->element_count, sizeof *file->elements);
        file->elements[file->element_count++] = (obj_element){kind, 0, self->line};
        *keyword = 'f';
        return true;
    }
    if (kind == 'g')
        take_name(self, rest, true);
    else if (kind == 'o')
        take_name(self, trimmed(rest), false);
    else if (!strcmp(keyword, "usemtl"))
        take_material(self, trimmed(rest));
    else
        pass_over(self, keyword);
    return false;
}

static char *next_statement(void *user, size_t *length)
{
    obj_parser *self = user;
    while (self->at < self->end && !self->failed) {
        char *keyword = cut_statement(self), *gap = keyword + strcspn(keyword, BLANKS);
        char *rest = gap + strspn(gap, BLANKS);
        *gap = '\0';
        if (!*keyword || *keyword == '#' || !take_statement(self, keyword, rest))
            continue;
        if (gap == rest) {
            self->failed = *keyword == 'v';
            failure_set(self->why, BAD_FILE, "line %u: '%s' has no numbers", self->line, keyword);
            continue;
        }
        *gap = ' ';
        *length = strlen(keyword) + 1;
        keyword[*length - 1] = '\n';
        return keyword;
    }
    return NULL;
}

/* Scanners write NaN for a point that they missed, which does no harm unless it is used. */
static void add_vertex(void *user, double x, double y, double z, double w)
{
    obj_parser *self = user;
    obj_file *file = self->file;
    double divisor = self->numbers < 3 ? NAN : self->numbers == 4 ? w : 1;
    file->vertices = grow(file->vertices, file->vertex_count, sizeof *file->vertices);
    file->vertices[file->vertex_count++] = (upk_vec3){x / divisor, y / divisor, z / divisor};
}

static void add_uv(void *user, double u, double v)
{
    obj_file *file = ((obj_parser *)user)->file;
    file->uvs = grow(file->uvs, file->uv_count, sizeof *file->uvs);
    file->uvs[file->uv_count++] = (upk_vec2){u, v};
}

/* A negative number counts back from the latest. */
static int64_t index_of(int number, size_t count)
{
    return number < 0 ? (int64_t)count + number : (int64_t)number - 1;
}

static void add_corner(void *user, int vertex, int uv)
{
    obj_parser *self = user;
    obj_file *file = self->file;
    int64_t place = index_of(vertex, file->vertex_count), texel = index_of(uv, file->uv_count);
    if (place < 0 && !self->failed) {
        self->failed = true;
        failure_set(self->why, BAD_FILE, "line %u: %s", self->line,
                    vertex ? "a corner counts back past the first vertex"
                           : "a corner is not the number of a vertex, from 1");
    }
    file->corners = grow(file->corners, file->corner_count, sizeof *file->corners);
    file->corners[file->corner_count++] =
        (obj_corner){(uint32_t)place, texel < 0 ? OBJ_NO_UV : (uint32_t)texel};
    file->elements[file->element_count - 1].size++;
}

bool obj_parse(obj_file *file, bytes text, warning_list *warnings, failure *why)
{
    *file = (obj_file){0};
    obj_parser self = {file,        (char *)text.data,    (char *)text.data + text.size,
                       .group = "", .warnings = warnings, .why = why};
    start_run(file, add_object(file, NULL), 0);
    tinyobj_parse((tinyobj_calls){next_statement, add_vertex, add_uv, add_corner, &self});
    start_run(file, 0, 0);
    file->run_count--;
    names_clear(&self.objects);
    names_clear(&self.materials);
    return !self.failed;
}

void obj_clear(obj_file *file)
{
    for (size_t i = 0; i < file->object_count; i++)
        free(file->names[i]);
    free(file->names);
    free(file->vertices);
    free(file->uvs);
    free(file->corners);
    free(file->elements);
    free(file->runs);
}
