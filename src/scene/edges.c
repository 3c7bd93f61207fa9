/* Finds spots on edges, and decides which edges are creases.
 *
 * An edge is found if any part of it is inside the outline and not hidden. So the part inside the
 * outline is sampled with one spot per pixel of its length. No spot is at an end, where a hidden
 * edge often meets a visible one. */
#include "scene/spots.h"

typedef struct mesh_edge {
    uint64_t key;
    uint32_t primitive, vertices[2]; /* the lesser first */
    upk_vec3 ends[2];

    /* A *wing* points from an edge into one of its faces, at a right angle. */
    upk_vec3 wing;  /* that of the first face met, in world space */
    bool shown;     /* it has a face that is not culled */
    bool continued; /* another wing points the opposite way, to within the crease angle */
    bool bent;      /* another wing points neither the same way nor the opposite way */
} mesh_edge;

static upk_vec2 pixel_of_end(const upk_stroke *stroke, int end)
{
    return (upk_vec2){stroke->pixels[end].x, stroke->pixels[end].y};
}

static bool segment_is_inside(const upk_outline *outline, const upk_lens *lens, upk_vec3 a,
                              upk_vec3 b)
{
    upk_stroke stroke;
    double first, last = 0;
    return upk_stroke_init(&stroke, upk_project(lens, a), upk_project(lens, b)) &&
           stroke.weights[0] == 0 && stroke.weights[1] == 1 &&
           upk_outline_holds(outline, pixel_of_end(&stroke, 0)) &&
           upk_outline_holds(outline, pixel_of_end(&stroke, 1)) &&
           (outline->shape != UPK_SHAPE_LASSO ||
            (upk_outline_next_part(outline, pixel_of_end(&stroke, 0), pixel_of_end(&stroke, 1),
                                   &first, &last) &&
             first == 0 && last == 1));
}

bool upk_facet_is_inside(const upk_outline *outline, const upk_lens *lens, const upk_facet *facet)
{
    for (uint32_t i = 0; i < facet->corner_count; i++)
        if (!segment_is_inside(outline, lens, facet->corners[i],
                               facet->corners[(i + 1) % facet->corner_count]))
            return false;
    return true;
}

/* Spots */

/* What the clip planes leave of an edge, on screen. */
typedef struct edge_on_screen {
    upk_stroke stroke;
    double first, last; /* the weights of the edge's second vertex, at the ends of what is left */
    upk_spot spot;
} edge_on_screen;

static void spot_share_of_edge(upk_spotter *spotter, edge_on_screen *it, double share)
{
    upk_vec2 a = pixel_of_end(&it->stroke, 0), b = pixel_of_end(&it->stroke, 1);
    it->spot.at = (upk_vec2){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
    it->spot.weight =
        it->first + (it->last - it->first) * upk_stroke_weight(&it->stroke, share, &it->spot.t);
    upk_add_spot(spotter, &it->spot);
}

static double share_nearest_centre(const upk_outline *disc, upk_vec2 a, upk_vec2 b)
{
    upk_vec2 unit = disc->unit;
    return upk_closest_on_segment((upk_vec3){a.x * unit.x, a.y * unit.y},
                                  (upk_vec3){b.x * unit.x, b.y * unit.y},
                                  (upk_vec3){disc->centre.x * unit.x, disc->centre.y * unit.y});
}

static void spot_along_edge(upk_spotter *spotter, edge_on_screen *it)
{
    bool at_point = spotter->search->query->shape == UPK_SHAPE_POINT;
    upk_vec2 a = pixel_of_end(&it->stroke, 0), b = pixel_of_end(&it->stroke, 1);
    double pixels = fmax(fabs(b.x - a.x), fabs(b.y - a.y)), first, last = 0;
    while (upk_outline_next_part(spotter->outline, a, b, &first, &last)) {
        double length = last - first;
        if (at_point) {
            /* A snap may go to an end, but a visible end alone does not make the edge visible. */
            double room = spotter->search->query->find == UPK_FIND_SNAP || !spotter->hiding
                              ? 0
                              : fmin(length / 2, 0.25 / pixels);
            spot_share_of_edge(
                spotter, it,
                fmin(fmax(share_nearest_centre(spotter->outline, a, b), first + room),
                     last - room));
        } else if (!spotter->hiding) {
            spot_share_of_edge(spotter, it, first + length / 2);
        }
        if (!spotter->hiding)
            return;
        int count = 1 + upk_clamp_to_int(length * pixels, 0, UPK_MAX_VIEW_SIZE);
        for (int i = 0; i < count; i++)
            spot_share_of_edge(spotter, it, first + length * (i + 0.5) / count);
    }
}

static void spot_edge(upk_spotter *spotter, const mesh_edge *edge)
{
    const upk_placed *placed = &spotter->placed;
    upk_vec3 start = edge->ends[0], along = upk_sub(edge->ends[1], start);
    edge_on_screen it = {.first = 0,
                         .last = 1,
                         .spot = {.slack = upk_slack_of_spot(spotter, edge->ends, 2),
                                  spotter->slot,
                                  edge->primitive,
                                  {edge->vertices[0], edge->vertices[1]},
                                  0.5}};
    if (spotter->kind == UPK_SNAP_MIDPOINT) {
        if (upk_locate_spot(spotter, upk_step(start, along, 0.5), &it.spot))
            upk_add_spot(spotter, &it.spot);
        return;
    }
    if ((spotter->search->query->inside &&
         !segment_is_inside(spotter->outline, &spotter->lens, start, edge->ends[1])) ||
        (placed->clip_set_count &&
         !upk_clip_segment(placed, upk_placed_point(placed, start),
                           upk_placed_point(placed, edge->ends[1]), &it.first, &it.last)))
        return;
    if (upk_stroke_init(&it.stroke, upk_project(&spotter->lens, upk_step(start, along, it.first)),
                        upk_project(&spotter->lens, upk_step(start, along, it.last))))
        spot_along_edge(spotter, &it);
}

/* Creases. Faces are matched by the positions of their corners, so they need not share vertices.
 * Every face of an edge near the pointer is itself near the pointer, so no adjacency table is
 * needed. */

static double crease_in_radians(const upk_query *query)
{
    if (query->find != UPK_FIND_SNAP)
        return -1;
    return (query->crease == 0 ? 1 : query->crease) * UPK_RADIANS_A_DEGREE;
}

static uint64_t hash_of_position(upk_vec3 position)
{
    uint64_t hash = upk_mix_bits(upk_sort_key(position.x));
    hash = upk_mix_bits(hash + upk_sort_key(position.y));
    return upk_mix_bits(hash + upk_sort_key(position.z));
}

static void add_wing(const upk_spotter *spotter, mesh_edge *edge, upk_vec3 corner)
{
    upk_vec3 along = upk_placed_vector(&spotter->placed, upk_sub(edge->ends[1], edge->ends[0])),
             out = upk_placed_vector(&spotter->placed, upk_sub(corner, edge->ends[0]));
    upk_vec3 wing = upk_step(out, along, -upk_dot(out, along) / upk_dot(along, along));
    if (!(upk_dot(wing, wing) > 0x1p-44 * upk_dot(out, out))) /* a face with no area */
        return;
    if (upk_dot(edge->wing, edge->wing) == 0) {
        edge->wing = wing;
        return;
    }
    double sine = upk_length(upk_cross(wing, edge->wing)), cosine = upk_dot(wing, edge->wing);
    double crease = crease_in_radians(spotter->search->query);
    bool continues = atan2(sine, -cosine) <= crease;
    edge->continued |= continues;
    edge->bent |= !continues && atan2(sine, cosine) > crease;
}

void upk_start_edges(upk_result *result)
{
    result->edges.item_size = sizeof(mesh_edge);
}

void upk_finish_edges(upk_spotter *spotter)
{
    upk_result *result = spotter->search->result;
    for (size_t i = 0; i < result->edges.count; i++) {
        const mesh_edge *edge = upk_table_item(&result->edges, i);
        if (edge->shown && upk_dot(edge->wing, edge->wing) > 0 && (edge->bent || !edge->continued))
            spot_edge(spotter, edge);
    }
    upk_table_clear(&result->edges);
    upk_table_clear(&result->pairs_seen);
}

static void keep_for_crease(upk_spotter *spotter, const mesh_edge *edge, upk_vec3 corner,
                            bool culled)
{
    upk_result *result = spotter->search->result;
    size_t known = result->edges.count;
    if (!upk_table_reserve(&result->allocator, &result->edges, 1)) {
        result->out_of_memory = true;
        return;
    }
    uint64_t key = hash_of_position(edge->ends[0]) + hash_of_position(edge->ends[1]);
    mesh_edge *kept = upk_table_put(&result->edges, key);
    if (result->edges.count > known) {
        *kept = *edge;
        kept->key = key;
    }
    kept->shown |= !culled;
    add_wing(spotter, kept, corner);
}

/* Whether it has not been met before in this instance. */
static bool edge_is_new(upk_result *result, const mesh_edge *edge)
{
    size_t known = result->pairs_seen.count;
    if (upk_table_reserve(&result->allocator, &result->pairs_seen, 1))
        upk_table_put(&result->pairs_seen, (uint64_t)edge->vertices[0] << 32 | edge->vertices[1]);
    else
        result->out_of_memory = true;
    return result->pairs_seen.count > known;
}

void upk_spot_edges(upk_spotter *spotter, const upk_facet *facet, bool culled)
{
    uint32_t corners = facet->corner_count;
    bool by_crease = corners > 2 && crease_in_radians(spotter->search->query) > 0;
    for (uint32_t i = 0; i < (corners > 2 ? corners : 1); i++) {
        uint32_t next = (i + 1) % corners;
        uint32_t lesser = facet->vertices[i] < facet->vertices[next] ? i : next,
                 greater = i + next - lesser;
        mesh_edge edge = {.primitive = facet->primitive,
                          {facet->vertices[lesser], facet->vertices[greater]},
                          {facet->corners[lesser], facet->corners[greater]}};
        if (by_crease)
            keep_for_crease(spotter, &edge, facet->corners[(i + 2) % corners], culled);
        else if (!culled && edge.vertices[0] != edge.vertices[1] &&
                 edge_is_new(spotter->search->result, &edge))
            spot_edge(spotter, &edge);
    }
}
