#include "model/elements.h"

static model_element number_element(const tool_method *method, void *state, upk_elements run,
                                    upk_find kind)
{
    model_element element = {run.id, kind, {run.numbers[0], run.numbers[kind == UPK_FIND_EDGES]}};
    number_shift shift =
        method->numbering ? method->numbering(state, run.instance) : (number_shift){0};
    uint32_t first = kind == UPK_FIND_FACES ? shift.primitives : shift.vertices;
    element.numbers[0] += first;
    element.numbers[1] += first;
    return element;
}

bool elements_next(answer_reader *reader, model_element *element)
{
    const upk_elements *run = upk_result_elements(reader->result, reader->run);
    if (!run)
        return false;
    upk_elements rest = *run;
    rest.numbers += reader->next * (reader->kind == UPK_FIND_EDGES ? 2 : 1);
    *element = number_element(reader->method, reader->state, rest, reader->kind);
    if (++reader->next == run->count) {
        reader->run++;
        reader->next = 0;
    }
    return true;
}

model_element element_of_snap(const tool_method *method, void *state, const upk_hit *hit)
{
    bool on_face = !(hit->exact & UPK_FIELD_VERTICES);
    return number_element(
        method, state,
        (upk_elements){hit->id, hit->instance, on_face ? &hit->primitive : hit->vertices},
        on_face                        ? UPK_FIND_FACES
        : hit->snap == UPK_SNAP_VERTEX ? UPK_FIND_VERTICES
                                       : UPK_FIND_EDGES);
}

int element_corners(const tool_model *model, const model_element *element, upk_vec3 corners[3])
{
    bool face = element->kind == UPK_FIND_FACES;
    const model_part *part = model_find_part(model, element->id, element->numbers[0], !face);
    const model_mesh *mesh = &model->meshes[part->mesh];
    size_t count = face ? mesh->corners : element->kind == UPK_FIND_EDGES ? 2 : 1;
    for (size_t i = 0; i < count; i++) {
        size_t vertex =
            face ? mesh->indices[count * (element->numbers[0] - part->first_primitive) + i]
                 : element->numbers[i] - part->first_vertex;
        const float *at = mesh->positions + 3 * vertex;
        corners[i] = matrix_apply(&part->to_world, (upk_vec3){at[0], at[1], at[2]});
    }
    return (int)count;
}

upk_vec3 element_position(const tool_model *model, const model_element *element)
{
    upk_vec3 corners[3], sum = {0};
    int count = element_corners(model, element, corners);
    for (int i = 0; i < count; i++)
        sum = vec3_step(sum, corners[i], 1);
    return vec3_scale(sum, 1.0 / count);
}

const char *element_kind_name(upk_find kind)
{
    return kind == UPK_FIND_VERTICES ? "vertices" : kind == UPK_FIND_EDGES ? "edges" : "faces";
}

const char *snap_kind_name(upk_snap_kind kind)
{
    switch (kind) {
    case UPK_SNAP_VERTEX:
        return "vertex";
    case UPK_SNAP_MIDPOINT:
        return "midpoint";
    case UPK_SNAP_EDGE:
        return "edge";
    case UPK_SNAP_CENTRE:
        return "centre";
    case UPK_SNAP_SURFACE:
        break;
    }
    return "surface";
}
