#include "model/three_mf.h"

#include "buffer.h"
#include "model/build.h"
#include "model/zipped_xml.h"
#include "names.h"

#include <stdlib.h>
#include <string.h>

#define SCHEMAS "http://schemas.microsoft.com/3dmanufacturing/"

/* An item of the build, or a component of an object. */
typedef struct object_use {
    char *file; /* in the package */
    long id;
    matrix to_parent;
} object_use;

typedef struct package_object {
    bool has_mesh;
    model_shape shape;
    size_t first_use, use_count;
} package_object;

typedef struct package {
    tool_model *model;
    zip_t *archive;
    char *root;
    name_table files, ids;   /* those that have been read; see spell_key */
    package_object *objects; /* each file's build is one too */
    object_use *uses;
    size_t object_count, use_count;
    /* Of the file that is being read. */
    const char *file;
    char *core;                /* the namespace of its first element */
    name_table known_prefixes; /* those of the extensions that is_known */
    bytes vertices, triangles; /* of the latest object: upk_vec3 and uint32_t[3] */
} package;

#define BUILD_ID (-1)

static void spell_key(char key[512], const char *file, long id)
{
    snprintf(key, 512, "%ld %s", id, file + strspn(file, "/"));
}

/* Production is followed. The others colour a mesh, or name parts of it. */
static bool is_known(const char *space)
{
    return !strncmp(space, SCHEMAS, strlen(SCHEMAS)) &&
           names_include("core/2015/02 production/2015/06 material/2015/02 trianglesets/2021/07",
                         space + strlen(SCHEMAS));
}

static void take_prefix(void *user, const char *prefix, const char *space)
{
    if (is_known(space))
        names_add(&((package *)user)->known_prefixes, prefix, 0);
}

static bool check_required(package *self, const char *prefixes, failure *why)
{
    char prefix[64];
    for (int length; prefixes && sscanf(prefixes, "%63s%n", prefix, &length) == 1;
         prefixes += length)
        if (!names_find(&self->known_prefixes, prefix, &(size_t){0}))
            return FAIL(why, BAD_FILE, "it requires the extension '%s', which is not supported",
                        prefix);
    return true;
}

static bool read_numbers(const xml_start *start, const char *name, double *numbers, size_t count,
                         failure *why)
{
    const char *text = xml_attribute(start, name);
    size_t read = 0;
    for (char *end; text && read < count; text = end, read++) {
        numbers[read] = strtod(text, &end);
        if (end == text || !isfinite(numbers[read]))
            break;
    }
    return (text && read == count && !text[strspn(text, " ")]) ||
           FAIL(why, BAD_FILE, "the %s of a %.40s is missing or malformed", name, start->name);
}

static bool read_whole_number(const xml_start *start, const char *name, double end, long *whole,
                              failure *why)
{
    double number;
    if (!read_numbers(start, name, &number, 1, why))
        return false;
    if (number < 0 || number >= end)
        return FAIL(why, BAD_FILE, "the %s of a %.40s is out of range", name, start->name);
    *whole = (long)number;
    return true;
}

static void end_object(package *self)
{
    const upk_vec3 *vertices = (const upk_vec3 *)self->vertices.data;
    model_mesh counts = {3, (uint32_t)(self->vertices.size / sizeof *vertices),
                         (uint32_t)(self->triangles.size / sizeof(uint32_t[3]))};
    if (counts.primitive_count) {
        model_shape *shape = &self->objects[self->object_count - 1].shape;
        *shape = build_shape(self->model, vertices, counts.vertex_count);
        memcpy(build_mesh(self->model, shape, vertices, counts)->indices, self->triangles.data,
               self->triangles.size);
    }
    self->vertices.size = self->triangles.size = 0;
}

static void start_object(package *self, long id)
{
    end_object(self);
    char key[512];
    spell_key(key, self->file, id);
    names_add(&self->ids, key, self->object_count);
    self->objects = grow(self->objects, self->object_count, sizeof *self->objects);
    self->objects[self->object_count++] = (package_object){.first_use = self->use_count};
}

static bool add_vertex(package *self, const xml_start *start, failure *why)
{
    upk_vec3 *vertex = buffer_extend(&self->vertices, sizeof *vertex);
    return read_numbers(start, "x", &vertex->x, 1, why) &&
           read_numbers(start, "y", &vertex->y, 1, why) &&
           read_numbers(start, "z", &vertex->z, 1, why);
}

static bool add_triangle(package *self, const xml_start *start, failure *why)
{
    static const char *const corners[] = {"v1", "v2", "v3"};
    size_t vertex_count = self->vertices.size / sizeof(upk_vec3);
    for (size_t i = 0; i < 3; i++) {
        long index;
        if (!read_whole_number(start, corners[i], (double)vertex_count, &index, why))
            return false;
        buffer_append(&self->triangles, &(uint32_t){(uint32_t)index}, sizeof(uint32_t));
    }
    return true;
}

static bool add_use(package *self, const xml_start *start, failure *why)
{
    object_use use = {.to_parent = matrix_identity()};
    double columns[4][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, given[12];
    if (!read_whole_number(start, "objectid", INT32_MAX + 1.0, &use.id, why))
        return false;
    if (xml_attribute(start, "transform")) {
        if (!read_numbers(start, "transform", given, 12, why))
            return false;
        memcpy(columns, given, sizeof given);
    }
    for (size_t i = 0; i < 4; i++)
        memcpy(&use.to_parent.m[4 * i], columns[i], sizeof columns[i]);
    const char *file = xml_attribute(start, "path");
    use.file = copy_text(file ? file : self->file);
    self->uses = grow(self->uses, self->use_count, sizeof use);
    self->uses[self->use_count++] = use;
    self->objects[self->object_count - 1].use_count++;
    return true;
}

static bool take_element(void *user, const xml_start *start, failure *why)
{
    package *self = user;
    long id;
    if (!self->core) {
        self->core = copy_text(start->space);
        start_object(self, BUILD_ID);
        return check_required(self, xml_attribute(start, "requiredextensions"), why);
    }
    if (strcmp(start->space, self->core) != 0) {
        if (!is_known(start->space))
            warning_add(&self->model->warnings, "the extension %.160s is ignored", start->space);
        return true;
    }
    if (!strcmp(start->name, "vertex"))
        return add_vertex(self, start, why);
    if (!strcmp(start->name, "triangle"))
        return add_triangle(self, start, why);
    if (!strcmp(start->name, "item") || !strcmp(start->name, "component"))
        return add_use(self, start, why);
    if (!strcmp(start->name, "mesh")) {
        self->objects[self->object_count - 1].has_mesh = true;
    } else if (!strcmp(start->name, "build")) {
        start_object(self, BUILD_ID);
    } else if (!strcmp(start->name, "object")) {
        if (!read_whole_number(start, "id", INT32_MAX + 1.0, &id, why))
            return false;
        start_object(self, id);
    }
    return true;
}

static bool read_file(package *self, const char *file, failure *why)
{
    self->file = file += strspn(file, "/");
    if (names_find(&self->files, file, &(size_t){0}))
        return true;
    names_add(&self->files, file, 0);
    bool read =
        zipped_xml_read(self->archive, file, (xml_listener){take_element, take_prefix, self}, why);
    if (read)
        end_object(self);
    free(self->core);
    self->core = NULL;
    names_clear(&self->known_prefixes);
    return read;
}

static bool place(package *self, object_use use, matrix parent, int depth, failure *why)
{
    char text[512];
    size_t index;
    if (depth > MODEL_MAX_DEPTH)
        return FAIL(why, BAD_FILE, "its components form a loop, or nest more than %d deep",
                    MODEL_MAX_DEPTH);
    if (!read_file(self, use.file, why))
        return false;
    spell_key(text, use.file, use.id);
    if (!names_find(&self->ids, text, &index))
        return FAIL(why, BAD_FILE, "it uses object %ld, which %.200s lacks", use.id, use.file);

    package_object object = self->objects[index];
    matrix to_world = matrix_product(parent, use.to_parent);
    snprintf(text, sizeof text, "Object_%ld", use.id);
    if (object.has_mesh)
        build_object(self->model, text);
    bool sound = !object.has_mesh || build_parts(self->model, object.shape, to_world, 0, why);
    for (size_t i = 0; sound && i < object.use_count; i++)
        sound = place(self, self->uses[object.first_use + i], to_world, depth + 1, why);
    return sound;
}

static bool take_relationship(void *user, const xml_start *start, failure *why)
{
    (void)why;
    package *self = user;
    const char *type = xml_attribute(start, "Type"), *target = xml_attribute(start, "Target");
    if (!self->root && type && target && !strcmp(type, SCHEMAS "2013/01/3dmodel"))
        self->root = copy_text(target);
    return true;
}

bool three_mf_import(tool_model *model, const char *path, failure *why)
{
    package self = {model, zip_open(path, ZIP_RDONLY, NULL)};
    if (!self.archive)
        return FAIL(why, BAD_FILE, "it is cut off, or is not the zip archive that a 3MF is");
    xml_listener relationships = {take_relationship, .user = &self};
    bool sound = zipped_xml_read(self.archive, "_rels/.rels", relationships, why) &&
                 (self.root || FAIL(why, BAD_FILE, "its package names no model")) &&
                 place(&self, (object_use){self.root, BUILD_ID, matrix_identity()},
                       matrix_identity(), 0, why);
    for (size_t i = 0; i < self.use_count; i++)
        free(self.uses[i].file);
    free(self.uses);
    free(self.objects);
    free(self.root);
    free(self.vertices.data);
    free(self.triangles.data);
    names_clear(&self.files);
    names_clear(&self.ids);
    zip_discard(self.archive);
    return sound;
}
