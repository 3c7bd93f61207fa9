/* From a parsed OBJ to a model. Each run is a shape, with a vertex for every corner. */
#include "model/obj.h"

#include "bridges/polygons.h"
#include "buffer.h"
#include "model/build.h"
#include "model/origin.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

typedef struct obj_builder {
    tool_model *model;
    const obj_file *file;
    /* The file's polygons, cut up. Their points are counted through all of them. */
    uint32_t *triangles;
    size_t triangle_count, next_triangle, next_point;
    /* Of the shape in hand: upk_vec3, pairs of floats, and uint32_t by a primitive's corners. */
    bytes vertices, uvs, indices[4];
    bool has_uvs, lacks_uvs;
} obj_builder;

static bool is_polygon(obj_element element)
{
    return element.kind == 'f' && element.size > 3;
}

static bool check_corners(const obj_file *file, failure *why)
{
    const obj_corner *corner = file->corners;
    for (size_t e = 0; e < file->element_count; e++)
        for (uint32_t c = 0; c < file->elements[e].size; c++, corner++)
            if (corner->vertex >= file->vertex_count)
                return FAIL(why, BAD_FILE, "line %u: it uses vertex %u, but the file has %zu",
                            file->elements[e].line, corner->vertex + 1, file->vertex_count);
    return true;
}

static void cut_polygons(obj_builder *self)
{
    const obj_file *file = self->file;
    bytes points = {0}, sizes = {0};
    size_t first = 0;
    for (size_t e = 0; e < file->element_count; first += file->elements[e++].size) {
        uint32_t size = file->elements[e].size;
        if (!is_polygon(file->elements[e]))
            continue;
        const obj_corner *corners = file->corners + first;
        upk_vec3 origin = origin_of_most(&file->vertices[corners->vertex], 1);
        float *to = buffer_extend(&points, size * sizeof(float[3]));
        for (size_t c = 0; c < size; c++)
            vec3_narrow(vec3_sub(file->vertices[corners[c].vertex], origin), to + 3 * c);
        buffer_append(&sizes, &size, sizeof size);
    }
    polygon_list list = {(float *)points.data, (uint32_t *)sizes.data,
                         points.size / sizeof(float[3]), sizes.size / sizeof(uint32_t)};
    size_t whole = list.point_count - 2 * list.count;
    self->triangles = allocate(whole, sizeof(uint32_t[3]));
    self->triangle_count = whole ? polygons_cut(&list, self->triangles) : 0;
    if (self->triangle_count < whole)
        warning_add(&self->model->warnings,
                    "a polygon crosses itself or has no area, and part of it is left out");
    free(points.data);
    free(sizes.data);
}

static void add_vertex(obj_builder *self, obj_corner corner)
{
    const obj_file *file = self->file;
    bool known = corner.uv < file->uv_count;
    upk_vec2 uv = known ? file->uvs[corner.uv] : (upk_vec2){0};
    self->has_uvs |= known;
    self->lacks_uvs |= !known && corner.uv != OBJ_NO_UV;
    buffer_append(&self->vertices, &file->vertices[corner.vertex], sizeof(upk_vec3));
    buffer_append(&self->uvs, (float[]){(float)uv.x, (float)uv.y}, sizeof(float[2]));
}

static void add_index(obj_builder *self, size_t corners, size_t vertex)
{
    buffer_append(&self->indices[corners], &(uint32_t){(uint32_t)vertex}, sizeof(uint32_t));
}

/* A joint is there twice, and the segment that ends at it has the second. */
static void add_polyline(obj_builder *self, const obj_corner *corners, size_t size, size_t first)
{
    for (size_t i = 0; i + 1 < size; i++) {
        add_vertex(self, corners[i]);
        add_vertex(self, corners[i + 1]);
        add_index(self, 2, first + 2 * i - (i > 0));
        add_index(self, 2, first + 2 * i + 1 + (i + 2 < size));
    }
}

static void add_polygon(obj_builder *self, size_t size, size_t first)
{
    for (; self->next_triangle < self->triangle_count; self->next_triangle++) {
        const uint32_t *triangle = &self->triangles[3 * self->next_triangle];
        if (*triangle >= self->next_point + size)
            break;
        for (size_t c = 0; c < 3; c++)
            add_index(self, 3, first + triangle[c] - self->next_point);
    }
    self->next_point += size;
}

static void add_element(obj_builder *self, obj_element element, const obj_corner *corners)
{
    size_t first = self->vertices.size / sizeof(upk_vec3);
    if (element.kind == 'l') {
        add_polyline(self, corners, element.size, first);
        return;
    }
    for (size_t c = 0; c < element.size; c++) {
        add_vertex(self, corners[c]);
        if (!is_polygon(element))
            add_index(self, element.kind == 'p' ? 1 : element.size, first + c);
    }
    if (is_polygon(element))
        add_polygon(self, element.size, first);
}

/* A file that has only vertices is a point cloud. */
static void add_cloud(obj_builder *self, const obj_run *run)
{
    for (size_t v = run->first_vertex; v < run[1].first_vertex; v++) {
        upk_vec3 point = self->file->vertices[v];
        add_vertex(self, (obj_corner){(uint32_t)v, OBJ_NO_UV});
        if (isfinite(vec3_dot(point, point)))
            add_index(self, 1, v - run->first_vertex);
    }
}

static model_shape make_shape(obj_builder *self, const obj_run *run)
{
    const obj_file *file = self->file;
    self->vertices.size = self->uvs.size = 0;
    self->has_uvs = self->lacks_uvs = false;
    size_t corner = run->first_corner;
    for (size_t e = run->first_element; e < run[1].first_element; e++) {
        if (file->elements[e].size)
            add_element(self, file->elements[e], file->corners + corner);
        corner += file->elements[e].size;
    }
    if (!file->corner_count)
        add_cloud(self, run);

    const upk_vec3 *vertices = (const upk_vec3 *)self->vertices.data;
    uint32_t count = (uint32_t)(self->vertices.size / sizeof *vertices);
    model_shape shape = build_shape(self->model, vertices, count);
    for (uint32_t corners = 3; corners; corners--) {
        bytes *indices = &self->indices[corners];
        if (!indices->size)
            continue;
        uint32_t primitives = (uint32_t)(indices->size / (corners * sizeof(uint32_t)));
        model_mesh *mesh =
            build_mesh(self->model, &shape, vertices, (model_mesh){corners, count, primitives});
        memcpy(mesh->indices, indices->data, indices->size);
        if (self->has_uvs && !self->lacks_uvs)
            mesh->uvs = memcpy(allocate(self->uvs.size, 1), self->uvs.data, self->uvs.size);
        indices->size = 0;
    }
    return shape;
}

typedef struct owned_shape {
    size_t object;
    model_shape shape;
} owned_shape;

static int compare_shapes(const void *a, const void *b)
{
    const owned_shape *left = a, *right = b;
    if (left->object != right->object)
        return left->object < right->object ? -1 : 1;
    return (left->shape.first > right->shape.first) - (left->shape.first < right->shape.first);
}

static bool add_objects(obj_builder *self, const char *path, failure *why)
{
    const obj_file *file = self->file;
    owned_shape *shapes = allocate(file->run_count, sizeof *shapes);
    size_t count = 0;
    for (size_t i = 0; i < file->run_count; i++) {
        shapes[count] = (owned_shape){file->runs[i].object, make_shape(self, &file->runs[i])};
        count += shapes[count].shape.count > 0;
    }
    qsort(shapes, count, sizeof *shapes, compare_shapes);

    const char *slash = strrchr(path, '/');
    const char *unnamed = file->corner_count ? "defaultobject" : slash ? slash + 1 : path;
    bool sound = true;
    for (size_t i = 0; sound && i < count; i++) {
        if (!i || shapes[i].object != shapes[i - 1].object)
            build_object(self->model, shapes[i].object ? file->names[shapes[i].object] : unnamed);
        sound = build_parts(self->model, shapes[i].shape, matrix_identity(), 0, why);
    }
    free(shapes);
    return sound;
}

bool obj_import(tool_model *model, const char *path, failure *why)
{
    bytes raw = {0}, narrowed = {0};
    obj_file file = {0};
    bool sound = read_whole(path_open(path, &raw.size, why), &raw, why);
    if (sound) {
        bytes text = text_from_utf16(raw, &narrowed) ? narrowed : raw;
        size_t start = text_bom_size(text.data, text.size);
        text = (bytes){text.data + start, text.size - start};
        sound = obj_parse(&file, text, &model->warnings, why) && check_corners(&file, why);
    }
    free(raw.data);
    free(narrowed.data);

    obj_builder self = {model, &file};
    if (sound) {
        cut_polygons(&self);
        sound = add_objects(&self, path, why);
    }
    free(self.triangles);
    free(self.vertices.data);
    free(self.uvs.data);
    for (size_t i = 0; i < 4; i++)
        free(self.indices[i].data);
    obj_clear(&file);
    return sound;
}
