#include "report.h"

#include "text.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static bool has(const upk_hit *hit, upk_field field)
{
    return (hit->exact | hit->estimated) & field;
}

/* An area's normals come from depth, which says too little at an object's edge. The triangle knows.
 */
static upk_hit with_normal(const tool_model *model, const upk_view *view, upk_hit hit)
{
    upk_ray ray;
    upk_vec3 normal;
    if (!(hit.exact & UPK_FIELD_NORMAL) && has(&hit, UPK_FIELD_PRIMITIVE) &&
        has(&hit, UPK_FIELD_PIXEL) && model_normal(model, hit.id, hit.primitive, &normal) &&
        !upk_view_ray(view, (upk_vec2){hit.pixel.x + 0.5, hit.pixel.y + 0.5}, &ray)) {
        hit.normal = vec3_scale(normal, vec3_dot(normal, ray.direction) > 0 ? -1 : 1);
        hit.exact |= UPK_FIELD_NORMAL;
    }
    return hit;
}

static upk_hit hit_of(const answer_reader *reader, size_t rank)
{
    return method_number_hit(reader->method, reader->state, *upk_result_hit(reader->result, rank));
}

void report_json_id(FILE *out, upk_id id)
{
    fprintf(out, id >> 53 ? "\"%" PRIu64 "\"" : "%" PRIu64, id);
}

/* Adding 0 turns -0 into 0. JSON has no word for what is not finite. */
static void print_json_number(FILE *out, const char *before, double number, int digits)
{
    fputs(before, out);
    if (isfinite(number))
        fprintf(out, "%.*g", digits, number + 0.0);
    else
        fputs("null", out);
}

static void print_json_vector(FILE *out, const char *key, const double *numbers, int count,
                              int digits)
{
    fprintf(out, ", \"%s\": [", key);
    for (int i = 0; i < count; i++)
        print_json_number(out, i ? ", " : "", numbers[i], digits);
    fputc(']', out);
}

static void print_json_model_hit(FILE *out, const tool_model *model, const upk_hit *hit)
{
    upk_vec3 position = hit->position, normal = hit->normal;
    fputs(", \"name\": ", out);
    text_print_json(out, model_name(model, hit->id));
    if (has(hit, UPK_FIELD_POSITION))
        print_json_vector(out, "position", (double[]){position.x, position.y, position.z}, 3, 15);
    if (has(hit, UPK_FIELD_NORMAL))
        print_json_vector(out, "normal", (double[]){normal.x, normal.y, normal.z}, 3, 9);
    if (has(hit, UPK_FIELD_DISTANCE))
        print_json_number(out, ", \"distance\": ", hit->distance, 15);
    if (has(hit, UPK_FIELD_PRIMITIVE)) {
        const model_part *part = model_find_part(model, hit->id, hit->primitive, false);
        fprintf(out, ", \"primitive\": %" PRIu32, hit->primitive);
        if (part && part->instance)
            fprintf(out, ", \"instance\": %" PRIu32, part->instance - 1);
    }
    if (has(hit, UPK_FIELD_UV))
        print_json_vector(out, "uv", (double[]){hit->uv.x, hit->uv.y}, 2, 9);
}

static void print_json_map_hit(FILE *out, const tool_map *map, upk_id id)
{
    const map_draw *draw = map_draw_of(map, id);
    const map_layer *layer = &map->layers[draw->layer];
    fputs(", \"layer\": ", out);
    text_print_json(out, layer->name);
    if (layer->kind == MAP_TILES)
        fprintf(out, ", \"cell\": [%d, %d]", draw->cell.x, draw->cell.y);
    if (layer->kind == MAP_OBJECTS)
        fprintf(out, ", \"object\": %d", draw->object);
}

void report_json(FILE *out, const tool_document *document, const upk_view *view,
                 answer_reader reader)
{
    const upk_result *result = reader.result;
    fputs("{\"hits\": [", out);
    for (size_t rank = 0; rank < upk_result_count(result); rank++) {
        upk_hit hit = with_normal(&document->model, view, hit_of(&reader, rank));
        fputs(rank ? ", {\"id\": " : "{\"id\": ", out);
        report_json_id(out, hit.id);
        if (document->kind == DOCUMENT_MAP)
            print_json_map_hit(out, &document->map, hit.id);
        else
            print_json_model_hit(out, &document->model, &hit);
        fputc('}', out);
    }
    fputs("]}\n", out);
}

/* Rounds first, so that a trace below zero does not print as -0.000. */
static void print_cell(FILE *out, bool known, double number, int width, int decimals)
{
    double unit = pow(10, decimals);
    if (known)
        fprintf(out, " %*.*f", width, decimals, round(number * unit) / unit + 0.0);
    else
        fprintf(out, " %*s", width, "-");
}

static int decimals_of(const tool_model *model)
{
    return (int)fmin(fmax(4 - floor(log10(bounds_radius(model->bounds))), 0), 12);
}

/* The name comes last, where no length or script of it can break the columns. */
static void print_model_row(FILE *out, const tool_model *model, const upk_hit *hit)
{
    const double position[] = {hit->position.x, hit->position.y, hit->position.z};
    const double normal[] = {hit->normal.x, hit->normal.y, hit->normal.z};
    int decimals = decimals_of(model);
    fprintf(out, "%6" PRIu64, hit->id);
    print_cell(out, has(hit, UPK_FIELD_DISTANCE), hit->distance, 10, decimals);
    for (int i = 0; i < 3; i++)
        print_cell(out, has(hit, UPK_FIELD_POSITION), position[i], 10, decimals);
    for (int i = 0; i < 3; i++)
        print_cell(out, has(hit, UPK_FIELD_NORMAL), normal[i], 6, 3);
    print_cell(out, has(hit, UPK_FIELD_PRIMITIVE), hit->primitive, 9, 0);
    fputs("  ", out);
    text_print(out, model_name(model, hit->id));
    fputc('\n', out);
}

static void print_map_table(FILE *out, const tool_map *map, const upk_result *result)
{
    fprintf(out, "%7s  %-20s  layer\n", "id", "what");
    for (size_t rank = 0; rank < upk_result_count(result); rank++) {
        upk_id id = upk_result_hit(result, rank)->id;
        const map_draw *draw = map_draw_of(map, id);
        const map_layer *layer = &map->layers[draw->layer];
        char what[32] = "image";
        if (layer->kind == MAP_TILES)
            snprintf(what, sizeof what, "cell %d,%d", draw->cell.x, draw->cell.y);
        if (layer->kind == MAP_OBJECTS)
            snprintf(what, sizeof what, "object %d", draw->object);
        fprintf(out, "%7" PRIu64 "  %-20s  ", id, what);
        text_print(out, layer->name);
        fputc('\n', out);
    }
}

void report_table(FILE *out, const tool_document *document, const upk_view *view,
                  answer_reader reader)
{
    const upk_result *result = reader.result;
    if (!upk_result_count(result)) {
        fputs("no hits\n", out);
        return;
    }
    if (document->kind == DOCUMENT_MAP) {
        print_map_table(out, &document->map, result);
        return;
    }
    fprintf(out, "%6s %10s %32s %20s %9s  name\n", "id", "distance", "position", "normal",
            "primitive");
    for (size_t rank = 0; rank < upk_result_count(result); rank++) {
        upk_hit hit = with_normal(&document->model, view, hit_of(&reader, rank));
        print_model_row(out, &document->model, &hit);
    }
}

/* Elements and snaps */

/* The next entry, as a hit with a position. A snap has only one. */
static bool next_entry(const tool_model *model, answer_reader *reader, model_element *element,
                       upk_hit *hit)
{
    if (reader->kind != UPK_FIND_SNAP) {
        if (!elements_next(reader, element))
            return false;
        *hit = (upk_hit){element->id, .exact = UPK_FIELD_POSITION,
                         .position = element_position(model, element)};
        return true;
    }
    const upk_hit *snap = upk_result_hit(reader->result, reader->next++);
    if (snap) {
        *hit = method_number_hit(reader->method, reader->state, *snap);
        *element = element_of_snap(reader->method, reader->state, snap);
    }
    return snap != NULL;
}

void report_elements_json(FILE *out, const tool_model *model, answer_reader reader)
{
    model_element element;
    upk_hit hit;
    fputs("{\"hits\": [", out);
    for (size_t count = 0; next_entry(model, &reader, &element, &hit); count++) {
        fputs(count ? ", {\"id\": " : "{\"id\": ", out);
        report_json_id(out, hit.id);
        print_json_model_hit(out, model, &hit);
        if (element.kind == UPK_FIND_EDGES)
            fprintf(out, ", \"element\": [%" PRIu32 ", %" PRIu32 "]", element.numbers[0],
                    element.numbers[1]);
        else
            fprintf(out, ", \"element\": %" PRIu32, element.numbers[0]);
        if (hit.snap)
            fprintf(out, ", \"snap\": \"%s\"", snap_kind_name(hit.snap));
        fputc('}', out);
    }
    fputs("]}\n", out);
}

void report_elements_table(FILE *out, const tool_model *model, answer_reader reader)
{
    model_element element;
    upk_hit hit;
    size_t count = 0;
    for (; next_entry(model, &reader, &element, &hit); count++) {
        if (!count)
            fprintf(out, "%6s %15s %32s %8s name\n", "id", "element", "position",
                    hit.snap ? "snap" : "");
        char numbers[32];
        snprintf(numbers, sizeof numbers,
                 element.kind == UPK_FIND_EDGES ? "%" PRIu32 ",%" PRIu32 : "%" PRIu32,
                 element.numbers[0], element.numbers[1]);
        fprintf(out, "%6" PRIu64 " %15s", hit.id, numbers);
        const double position[] = {hit.position.x, hit.position.y, hit.position.z};
        for (int i = 0; i < 3; i++)
            print_cell(out, true, position[i], 10, decimals_of(model));
        fprintf(out, " %8s ", hit.snap ? snap_kind_name(hit.snap) : "");
        text_print(out, model_name(model, hit.id));
        fputc('\n', out);
    }
    if (!count)
        fputs("no hits\n", out);
}

bool report_flush(failure *why)
{
    return (!fflush(stdout) && !ferror(stdout)) ||
           FAIL(why, BAD_FILE, "cannot write to standard output: %s", strerror(errno));
}
