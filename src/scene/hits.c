#include "scene/hits.h"

#include "scene/contest.h"

void upk_describe_found(const upk_search *search, const upk_probe *probe, const upk_found *found,
                        upk_hit *hit)
{
    const upk_shape_data *shape = upk_shape_of(search->scene, found->slot);
    const upk_contact *contact = &found->contact;
    hit->exact = UPK_FIELD_INSTANCE | UPK_FIELD_POSITION | UPK_FIELD_DISTANCE;
    hit->instance = upk_handle_of(search->scene, found->slot);
    hit->position = upk_add(probe->base, contact->point);
    hit->distance = contact->t;
    if (probe->camera) {
        hit->distance *= upk_length(probe->line.along);
        hit->pixel = (upk_ivec2){(int)probe->at.x, (int)probe->at.y};
        hit->exact |= UPK_FIELD_PIXEL;
    }
    if (upk_face(contact->normal, probe->line.along, &hit->normal))
        hit->exact |= UPK_FIELD_NORMAL;
    if (shape->kind->describe)
        shape->kind->describe(shape, contact, hit);
    if (search->query->find == UPK_FIND_FACES && shape->corner_count) { /* boxes included */
        hit->primitive = shape->desc.first_primitive + contact->primitive;
        hit->exact |= UPK_FIELD_PRIMITIVE;
    }
}

typedef struct ending_search {
    const upk_search *search;
    const upk_probe *probe;
} ending_search;

/* Finds a candidate's contact again. Returns its probe, which may be `own`. */
static const upk_probe *locate_candidate(const ending_search *ending,
                                         const upk_candidate *candidate, upk_probe *own,
                                         upk_found *found)
{
    const upk_probe *probe = ending->probe ? ending->probe : own;
    if (!ending->probe)
        upk_probe_of_pixel(own, ending->search->camera, candidate->pixel);
    upk_placed placed;
    upk_place_on_probe(&placed, ending->search, found->slot = candidate->item, probe);
    if (probe->radius == 0)
        placed.shape->kind->locate(&placed, probe, candidate->part, &found->contact);
    else if (!placed.shape->kind->sweep(&placed, probe, probe->end, false, &found->contact))
        found->contact =
            /* A callback gave a different answer this time. */
            (upk_contact){.point = placed.columns[3]};
    return probe;
}

static void describe_candidate(const void *method, const upk_candidate *candidate, upk_hit *hit)
{
    const ending_search *ending = method;
    upk_probe own;
    upk_found found;
    const upk_probe *probe = locate_candidate(ending, candidate, &own, &found);
    upk_describe_found(ending->search, probe, &found, hit);
}

/* Ties. The collector ranks only by depth, so each candidate's depth is replaced by its position in
 * the scene's order, which also breaks ties. */

typedef struct ranked_contact {
    upk_candidate *candidate;
    upk_contact contact;
    upk_vec3 along;
    double offset; /* the candidate's, in so far as it ranks before depth */
    int rank;
    uint32_t tie; /* equal for contacts that tie, and increasing with depth */
} ranked_contact;

static bool contacts_tie(const ranked_contact *a, const ranked_contact *b)
{
    if (a->offset != b->offset || !upk_ranks_share_level(a->rank, b->rank))
        return false;
    if (upk_depths_tie(a->contact.t, b->contact.t, a->contact.slack + b->contact.slack))
        return true;
    bool a_is_surface = upk_dimension_of_rank(a->rank) == UPK_SURFACES;
    const ranked_contact *surface = a_is_surface ? a : b, *stroke = a_is_surface ? b : a;
    return upk_dimension_of_rank(surface->rank) == UPK_SURFACES &&
           upk_dimension_of_rank(stroke->rank) != UPK_SURFACES &&
           upk_height_over_plane(&stroke->contact, &surface->contact, surface->along) == 0;
}

typedef enum ranking_key {
    BY_DEPTH,
    BY_LEVEL,
    BY_OFFSET,
    BY_ID,
    BY_OWN_OFFSET,
    BY_TIE_AND_RANK
} ranking_key;

static uint64_t key_of_contact(const ranked_contact *it, ranking_key key)
{
    switch (key) {
    case BY_DEPTH:
        return upk_sort_key(it->contact.t);
    case BY_LEVEL:
        return it->rank >= UPK_RANK_NOT_ON_TOP;
    case BY_OFFSET:
        return upk_sort_key(it->offset);
    case BY_OWN_OFFSET:
        return upk_sort_key(it->candidate->offset);
    case BY_ID:
        return it->candidate->id;
    default:
        return (uint64_t)it->tie << 8 | (uint64_t)it->rank;
    }
}

/* Stable sorts, by each key from `first` to `last`. */
static void sort_contacts(const ranked_contact *contacts, upk_sort_item *order, size_t count,
                          ranking_key first, ranking_key last)
{
    for (int key = (int)first; key <= (int)last; key++) {
        for (size_t i = 0; i < count; i++)
            order[i].key = key_of_contact(&contacts[order[i].index], (ranking_key)key);
        upk_sort(order, count);
    }
}

static void settle_ties(const ending_search *ending)
{
    upk_result *result = ending->search->result;
    uint32_t count = (uint32_t)result->candidates.count;
    ranked_contact *contacts = upk_result_scratch(result, UPK_SCRATCH_BOUNDS,
                                                  result->candidates.capacity, sizeof *contacts);
    upk_sort_item *order = upk_result_scratch(result, UPK_SCRATCH_ORDER,
                                              result->candidates.capacity, 2 * sizeof *order);
    if (!contacts || !order)
        return;
    for (uint32_t i = 0; i < count; i++) {
        upk_candidate *candidate = upk_table_item(&result->candidates, i);
        upk_probe own;
        upk_found found;
        upk_vec3 along = locate_candidate(ending, candidate, &own, &found)->line.along;
        contacts[i] = (ranked_contact){candidate, found.contact, along,
                                       ending->search->query->frontmost ? 0 : candidate->offset,
                                       upk_rank_of(ending->search->scene, found.slot)};
        order[i].index = i;
    }

    sort_contacts(contacts, order, count, BY_DEPTH, BY_OFFSET);
    for (uint32_t i = 1, nearest = 0; i < count; i++) {
        ranked_contact *it = &contacts[order[i].index];
        nearest = contacts_tie(&contacts[order[nearest].index], it) ? nearest : i;
        it->tie = nearest;
    }
    sort_contacts(contacts, order, count, BY_ID, BY_TIE_AND_RANK);
    for (uint32_t i = 0; i < count; i++)
        contacts[order[i].index].candidate->depth = i;
}

upk_status upk_end_search(const upk_search *search, const upk_probe *probe)
{
    ending_search ending = {search, probe};
    if (search->result->candidates.count > 1 && !upk_query_is_area(search->query))
        settle_ties(&ending);
    return upk_collect_end(search->result, describe_candidate, &ending);
}
