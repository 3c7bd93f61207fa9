#include "scene/search.h"

#include <underpick/cull.h>

enum {
    SCAN_WORDS = 16, /* words of the `loose` bit set that are culled in one call */
    CULLED_AT_ONCE = 64 * SCAN_WORDS
};

upk_frustum upk_frustum_of_planes(const upk_row planes[UPK_SWEEP_PLANES], upk_vec3 shift)
{
    upk_frustum frustum = {0};
    for (int i = 0; i < UPK_SWEEP_PLANES; i++) {
        double length = upk_length(planes[i].n);
        if (!(length > 1e-30 * fabs(planes[i].d))) {
            frustum.planes[i][3] = 1e30F; /* which keeps everything */
            continue;
        }
        upk_vec3 n = upk_scale(planes[i].n, 1 / length);
        double d = planes[i].d / length + upk_dot(n, shift);
        const double values[4] = {n.x, n.y, n.z,
                                  d + 0x1p-21 * fabs(d) + 0x1p-44 * upk_taxicab_length(shift)};
        for (int j = 0; j < 4; j++)
            frustum.planes[i][j] = (float)values[j];
    }
    return frustum;
}

/* Screen-sized groups. A member extends some number of window units from its position. In world
 * space that length is linear in depth, so a plane that is offset by it is still a plane. */

static void swell_planes(upk_row planes[UPK_SWEEP_PLANES], const upk_camera *camera, double swell)
{
    upk_row unit = upk_row_mix(camera->t, camera->unit_rate, (upk_row){.d = 1}, camera->unit_at_0);
    for (int i = 0; i < UPK_SWEEP_PLANES; i++)
        planes[i] = upk_row_mix(planes[i], 1, unit, swell * upk_length(planes[i].n));
}

typedef struct swollen_sweep {
    const upk_sweep *sweep;
    const upk_camera *camera;
    double swell;
} swollen_sweep;

static bool enter_swollen(void *context, const upk_box *box)
{
    const swollen_sweep *it = context;
    upk_vec3 centre = upk_box_centre(box), half = upk_box_half_size(box);
    double farthest = upk_least_in_box(it->camera->t, centre, upk_scale(half, -1));
    double room = it->swell * UPK_MAX(upk_camera_unit_size(it->camera, farthest), 0.0);
    upk_box swollen = upk_box_around(centre, upk_add(half, (upk_vec3){room, room, room}));
    return !it->sweep->enter || it->sweep->enter(it->sweep->context, &swollen);
}

static bool visit_swollen(void *context, const uint32_t *slots, uint32_t count)
{
    const upk_sweep *sweep = ((const swollen_sweep *)context)->sweep;
    return sweep->visit(sweep->context, slots, count);
}

static bool sweep_sized_group(const upk_search *search, int number, const upk_sweep *sweep)
{
    const upk_group *group = &search->scene->index.groups[number];
    swollen_sweep it = {sweep, search->camera, group->swell};
    upk_sweep swollen = {sweep->base, .forward = sweep->forward, enter_swollen, visit_swollen, &it};
    memcpy(swollen.planes, sweep->planes, sizeof swollen.planes);
    swell_planes(swollen.planes, search->camera, group->swell);
    return upk_dynamic_sweep(&group->tree, &swollen) &&
           upk_search_sweep_nearby(search, 1U << number, &swollen);
}

/* The scan */

static upk_sphere sphere_about(const upk_index *index, uint32_t slot, upk_vec3 base)
{
    upk_sphere reach = index->reaches.at[slot];
    upk_vec3 at = upk_add(upk_sub(index->positions.at[slot], base), upk_widen(reach.centre));
    return (upk_sphere){{(float)at.x, (float)at.y, (float)at.z},
                        reach.radius + (float)(0x1p-21 * upk_taxicab_length(at))};
}

/* Lists the loose slots whose spheres touch a frustum that is relative to the anchor. Returns how
 * many. */
static uint32_t scan_loose(const upk_index *index, const upk_frustum *frustum, uint32_t *slots)
{
    uint32_t count = 0;
    for (uint32_t word = 0, end; word < index->loose.count; word = end + !(end - word)) {
        for (end = word;
             end < index->loose.count && end - word < SCAN_WORDS && index->loose.at[end];)
            end++;
        if (end == word)
            continue;
        uint32_t first = 64 * word, kept[CULLED_AT_ONCE];
        uint32_t size = UPK_MIN(64 * end, (uint32_t)index->spheres.count) - first;
        UPK_COUNT(items, size / 16);
        size_t touching = upk_cull_spheres(frustum, index->spheres.at[first].centre, size, 0, kept);
        for (size_t i = 0; i < touching; i++)
            if (upk_bitset_has(&index->loose, first + kept[i]))
                slots[count++] = first + kept[i];
    }
    return count;
}

void upk_search_near_sweep(upk_search *search, const upk_sweep *sweep)
{
    const upk_index *index = &search->scene->index;
    upk_result *result = search->result;
    search->nearby_count = 0;
    if (!index->loose_count)
        return;
    uint32_t *slots =
        upk_result_scratch(result, UPK_SCRATCH_NEARBY, index->loose_count, sizeof *slots);
    if (!slots)
        return;
    upk_frustum frustum = upk_frustum_of_planes(sweep->planes, upk_sub(index->anchor, sweep->base));
    uint32_t count = scan_loose(index, &frustum, slots);

    /* Room for many more, so that a count which wavers from frame to frame seldom allocates. */
    size_t room = (size_t)2 << upk_highest_bit(count | 256);
    upk_sphere *spheres = upk_result_scratch(result, UPK_SCRATCH_BOUNDS, room, sizeof *spheres);
    upk_sort_item *order = upk_result_scratch(result, UPK_SCRATCH_ORDER, 2 * room, sizeof *order);
    if (!spheres || !order)
        return;
    for (uint32_t i = 0; i < count; i++) {
        upk_vec3 centre = upk_sub(upk_index_centre(index, slots[i]), sweep->base);
        order[i] = (upk_sort_item){upk_sort_key(upk_dot(centre, sweep->forward)) >> 40, slots[i]};
    }
    upk_sort(order, count);
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = order[i].index;
        spheres[i] = sphere_about(index, slots[i], sweep->base);
    }
    search->nearby = slots;
    search->nearby_spheres = spheres;
    search->nearby_count = count;
}

void upk_search_near_probe(upk_search *search, const upk_probe *probe)
{
    search->nearby_count = 0;
    if (!search->scene->index.loose_count)
        return;
    upk_sweep sweep = {probe->base, .forward = probe->t.n};
    upk_probe_planes(probe, probe->end, sweep.planes);
    upk_search_near_sweep(search, &sweep);
}

/* How many pixels the members of a group may reach beyond their vertices. */
static double margin_of_group(const upk_index *index, int group, const upk_camera *camera)
{
    bool sized = group % UPK_GROUPS_A_LEVEL == UPK_SIZED_STROKE_GROUP;
    double width = sized ? UPK_MAX(index->groups[group].width, 1.0) : upk_group_width(group);
    return width > 0 ? width / 2 * UPK_MAX(upk_camera_pixels_a_unit(camera), 1.0) : 0;
}

double upk_widest_margin(const upk_index *index, const upk_camera *camera)
{
    double margin = 0;
    for (uint32_t groups = index->used_groups; groups; groups &= groups - 1)
        margin = fmax(margin, margin_of_group(index, upk_lowest_bit(groups), camera));
    return margin;
}

void upk_search_near_pixels(upk_search *search, upk_irect rect)
{
    const upk_index *index = &search->scene->index;
    search->nearby_count = 0;
    if (!index->loose_count)
        return;
    double margin = upk_widest_margin(index, search->camera), swell = 0;
    for (uint32_t groups = index->used_groups; groups; groups &= groups - 1)
        swell = fmax(swell, index->groups[upk_lowest_bit(groups)].swell);
    upk_sweep sweep = {search->camera->origin, .forward = search->camera->t.n};
    upk_raster_planes(&(upk_raster){search->camera, rect}, margin + 0.5, sweep.planes);
    if (swell > 0)
        swell_planes(sweep.planes, search->camera, swell);
    upk_search_near_sweep(search, &sweep);
}

/* Sweeps */

static bool sweep_nearby_instance(const upk_search *search, uint32_t groups, const upk_sweep *sweep,
                                  uint32_t place)
{
    const upk_extent_3d *extent = &search->scene->index.extents.at[search->nearby[place]];
    if (!(groups >> extent->group & 1))
        return true;
    upk_vec3 centre = upk_widen(search->nearby_spheres[place].centre);
    upk_box box =
        upk_box_around(centre, upk_step(upk_widen(extent->half_size), upk_abs(centre), 0x1p-21));
    return (sweep->enter && !sweep->enter(sweep->context, &box)) ||
           sweep->visit(sweep->context, &search->nearby[place], 1);
}

bool upk_search_sweep_nearby(const upk_search *search, uint32_t groups, const upk_sweep *sweep)
{
    if (!search->nearby_count)
        return true;
    upk_frustum frustum = upk_frustum_of_planes(sweep->planes, (upk_vec3){0});
    for (uint32_t first = 0; first < search->nearby_count; first += CULLED_AT_ONCE) {
        uint32_t kept[CULLED_AT_ONCE];
        uint32_t size = UPK_MIN(search->nearby_count - first, (uint32_t)CULLED_AT_ONCE);
        size_t count =
            upk_cull_spheres(&frustum, search->nearby_spheres[first].centre, size, 0, kept);
        for (size_t i = 0; i < count; i++)
            if (!sweep_nearby_instance(search, groups, sweep, first + kept[i]))
                return false;
    }
    return true;
}

bool upk_search_sweep(const upk_search *search, uint32_t groups, const upk_sweep *sweep)
{
    const upk_index *index = &search->scene->index;
    uint32_t sized = groups & index->used_groups & UPK_ON_BOTH_LEVELS(UPK_SIZED_GROUPS);
    groups &= index->used_groups & ~sized;
    for (; sized && search->camera; sized &= sized - 1)
        if (!sweep_sized_group(search, upk_lowest_bit(sized), sweep))
            return false;
    for (uint32_t left = groups; left; left &= left - 1) {
        int number = upk_lowest_bit(left);
        const upk_group *group = &index->groups[number];
        if (upk_is_endless_group(number)
                ? !sweep->visit(sweep->context, group->queue.at, group->count)
                : !upk_dynamic_sweep(&group->tree, sweep))
            return false;
    }
    return !groups || upk_search_sweep_nearby(search, groups, sweep);
}

/* Intervals that contain the origins and directions of the rays through a rectangle of pixels. */
typedef struct sight_bundle {
    upk_box from, along;
} sight_bundle;

static sight_bundle bundle_of_pixels(const upk_camera *camera, upk_irect rect, double margin)
{
    const upk_line *dx = &camera->sight_dx, *dy = &camera->sight_dy;
    double x = rect.width / 2.0, y = rect.height / 2.0;
    upk_line middle = upk_camera_sight(camera, rect.x + x, rect.y + y);
    x += margin;
    y += margin;
    return (sight_bundle){upk_box_around(middle.from, upk_step(upk_scale(upk_abs(dx->from), x),
                                                               upk_abs(dy->from), y)),
                          upk_box_around(middle.along, upk_step(upk_scale(upk_abs(dx->along), x),
                                                                upk_abs(dy->along), y))};
}

/* A lower bound on the t at which any of those rays enters the box: the slab test, in interval
 * arithmetic. For a long wall and a few pixels, it is much tighter than the depth of the wall's
 * nearest corner. */
static double bundle_enters(const sight_bundle *bundle, const upk_box *box)
{
    double t = -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double up = box->low[axis] - bundle->from.high[axis],
               down = bundle->from.low[axis] - box->high[axis];
        double gap = UPK_MAX(up, down),
               rate = up > down ? bundle->along.high[axis] : -bundle->along.low[axis];
        if (gap > 0 && rate > 0)
            t = UPK_MAX(t, gap / rate * (1 - 0x1p-20));
    }
    return t;
}

typedef struct screen_sweeper {
    const upk_search *search;
    const upk_screen_sweep *sweep;
    upk_lens lens;
    double margin;
    sight_bundle bundle; /* only for a raster of few pixels */
} screen_sweeper;

/* Most boxes cover the whole of a raster this small, so only depth can cull them. */
static bool is_narrow(const upk_raster *raster)
{
    return raster->limits.at && upk_has_few_pixels(raster);
}

static bool shows_in_bundle(const screen_sweeper *it, const upk_box *box)
{
    const upk_raster *raster = it->sweep->raster;
    return upk_raster_shows(raster, (upk_footprint){raster->rect, bundle_enters(&it->bundle, box)});
}

static bool box_of_instances_shows(void *context, const upk_box *box)
{
    const screen_sweeper *it = context;
    if (it->sweep->prepare)
        it->sweep->prepare(it->sweep->context, it->margin);
    const upk_raster *raster = it->sweep->raster;
    if (is_narrow(raster))
        return shows_in_bundle(it, box);
    return (!raster->limits.at && !raster->region->bits) ||
           upk_raster_shows(raster, upk_footprint_of(&it->lens, raster->rect, upk_box_centre(box),
                                                     upk_box_half_size(box), INFINITY, it->margin));
}

static bool instance_may_show(const screen_sweeper *it, uint32_t slot)
{
    const upk_index *index = &it->search->scene->index;
    const upk_extent_3d *extent = &index->extents.at[slot];
    if (!is_narrow(it->sweep->raster) || it->search->scene->instances.at[slot].unusual)
        return true;
    /* Padded like a tree's boxes, so that it starts before anything that the instance could tie
     * with. */
    upk_vec3 half = upk_widen(extent->half_size);
    double room = 0x1p-10 * upk_taxicab_length(half);
    upk_box box = upk_box_around(upk_sub(upk_index_centre(index, slot), it->search->camera->origin),
                                 upk_add(half, (upk_vec3){room, room, room}));
    return shows_in_bundle(it, &box);
}

static bool visit_on_screen(void *context, const uint32_t *slots, uint32_t count)
{
    const screen_sweeper *it = context;
    if (it->sweep->prepare)
        it->sweep->prepare(it->sweep->context, it->margin);
    for (uint32_t i = 0; i < count; i++)
        if (upk_search_admits(it->search, slots[i]) && instance_may_show(it, slots[i]) &&
            !it->sweep->visit(it->sweep->context, slots[i]))
            return false;
    return true;
}

bool upk_search_screen(const upk_search *search, uint32_t groups, const upk_screen_sweep *sweep)
{
    const upk_camera *camera = search->camera;
    for (groups &= search->scene->index.used_groups; groups; groups &= groups - 1) {
        int group = upk_lowest_bit(groups);
        screen_sweeper it = {search, sweep, upk_lens_of_camera(camera),
                             margin_of_group(&search->scene->index, group, camera) +
                                 upk_raster_reach(sweep->raster)};
        if (upk_has_few_pixels(sweep->raster))
            it.bundle = bundle_of_pixels(camera, sweep->raster->rect, it.margin);
        upk_sweep planes = {camera->origin, .forward = camera->t.n, box_of_instances_shows,
                            visit_on_screen, &it};
        upk_raster_planes(sweep->raster, it.margin, planes.planes);
        if (!upk_search_sweep(search, 1U << group, &planes))
            return false;
    }
    return true;
}

upk_id upk_work_out_role(const upk_search *search, uint32_t slot)
{
    const upk_scene *scene = search->scene;
    const upk_instance_data *instance = &scene->instances.at[slot];
    if (instance->unusual && !search->camera && upk_follows_camera(scene->manners.at[slot]))
        return UPK_NONE;
    upk_id id = upk_role_in(search->query, instance->id, instance->layers);
    if (!search->least_corners || id == UPK_NONE)
        return id;
    const upk_shape_data *shape = upk_shape_of(scene, slot);
    if (shape->corner_count >= search->least_corners && id != UPK_BLOCKER)
        return id;
    return upk_shape_is_stroke(shape) || search->query->through ? UPK_NONE : UPK_BLOCKER;
}
