#include "tests/sprites/scene.h"

/* An oval with a hole, a soft shadow and some specks. */
static void draw_picture(picture *p, uint64_t *seed)
{
    p->width = 1 + random_below(seed, PICTURE_MOST);
    p->height = 1 + random_below(seed, PICTURE_MOST);
    float middle = random_between(seed, 0.3F, 0.7F), hole = random_between(seed, 0, 0.2F);
    for (int y = 0; y < p->height; y++) {
        for (int x = 0; x < p->width; x++) {
            double reach = hypot((x + 0.5) / p->width - middle, (y + 0.5) / p->height - 0.4);
            bool solid = (reach > hole && reach < 0.4) != (random_below(seed, 60) == 0);
            p->alpha[y * p->width + x] = solid ? 255 : reach < 0.5 ? 200 : 0;
        }
    }
}

static bool shapes_hold(const upk_sprite *sprite, double u, double v)
{
    double offset;
    upk_vec2 points[6];
    for (size_t i = 0; i < sprite->point_count; i++)
        points[i] = (upk_vec2){sprite->points[i].x - u + 0.5, sprite->points[i].y - v + 0.5};
    upk_query lasso = {UPK_SHAPE_LASSO, .points = points, .point_count = sprite->point_count};
    return (!sprite->ellipse || hypot(u - 0.5, v - 0.5) < 0.5) &&
           (!sprite->points || query_holds(&lasso, 0, 0, &offset));
}

/* At a place in pixels. */
static bool sprite_covers(const scene *s, const upk_sprite *sprite, double x, double y)
{
    x = s->view.origin.x + x / s->view.zoom;
    y = s->view.origin.y + y / s->view.zoom;
    const float *m = sprite->transform;
    if (m) {
        double dx = x - m[4], dy = y - m[5], area = (double)m[0] * m[3] - (double)m[1] * m[2];
        x = (dx * m[3] - dy * m[2]) / area;
        y = (dy * m[0] - dx * m[1]) / area;
    }
    x = (x - sprite->rect.x) / sprite->rect.width;
    y = (y - sprite->rect.y) / sprite->rect.height;
    if (x <= 0 || y <= 0 || x >= 1 || y >= 1)
        return false;
    x = sprite->flips & UPK_FLIP_X ? 1 - x : x;
    y = sprite->flips & UPK_FLIP_Y ? 1 - y : y;
    double u = sprite->flips & UPK_FLIP_DIAGONAL ? y : x;
    double v = sprite->flips & UPK_FLIP_DIAGONAL ? x : y;
    if (!shapes_hold(sprite, u, v))
        return false;
    if (!sprite->mask)
        return true;
    const picture *p = &s->pictures[sprite->mask - 1];
    return p->alpha[(int)(v * p->height) * p->width + (int)(u * p->width)] > 0.9 * 255;
}

static bool is_clear_of_edges(const scene *s, const upk_sprite *sprite)
{
    for (int y = 0; y < SCENE_HEIGHT; y++) {
        for (int x = 0; x < SCENE_WIDTH; x++) {
            int covered = 0;
            for (int i = 0; i < 4; i++)
                covered += sprite_covers(s, sprite, x + (i & 1 ? 0.508 : 0.492),
                                         y + (i & 2 ? 0.508 : 0.492));
            if (covered % 4)
                return false;
        }
    }
    return true;
}

static void place_thing(const scene *s, thing *t, uint64_t *seed, float most)
{
    float unit = (float)(1 / s->view.zoom);
    float x = (float)(s->view.origin.x + random_between(seed, -20, SCENE_WIDTH) * unit);
    float y = (float)(s->view.origin.y + random_between(seed, -20, SCENE_HEIGHT) * unit);
    float width = random_between(seed, 0.5F, most) * unit;
    float height = random_between(seed, 0.5F, most) * unit;
    t->bounds = t->sprite.rect = (upk_rect){x, y, width, height};
    if (!t->sprite.transform)
        return;
    for (int i = 0; i < 4; i++)
        t->transform[i] = random_between(seed, -1.2F, 1.2F);
    t->transform[4] = x;
    t->transform[5] = y;
    t->sprite.rect = (upk_rect){-width / 2, -height / 4, width, height};
    float reach = width + height + 1e-6F * (fabsf(x) + fabsf(y));
    t->bounds = (upk_rect){x - reach, y - reach, 2 * reach, 2 * reach};
}

static void make_thing(const scene *s, thing *t, uint64_t *seed, const scene_desc *desc)
{
    int role = random_below(seed, 10);
    upk_id id = upk_id_pair(7, (uint32_t)random_below(seed, desc->count));
    t->sprite.id = role == 0 ? UPK_NONE : role == 1 ? UPK_BLOCKER : id;
    t->sprite.mask = (upk_mask)random_below(seed, SCENE_PICTURES + 1);
    t->sprite.flips = (uint32_t)random_below(seed, 8);
    t->sprite.order = desc->seed % 2 ? (random_below(seed, 3) - 1) * INT32_MAX : 0;
    t->sprite.layers = (uint32_t)random_below(seed, 8);
    t->sprite.transform = random_below(seed, 2) ? t->transform : NULL;
    t->sprite.ellipse = !desc->for_gpu && random_below(seed, 6) == 0;
    if (!desc->for_gpu && random_below(seed, 6) == 0) {
        t->sprite.points = t->points;
        t->sprite.point_count = 3 + (size_t)random_below(seed, 4);
        for (size_t i = 0; i < t->sprite.point_count; i++) {
            t->points[i].x = random_between(seed, -0.2F, 1.2F);
            t->points[i].y = random_between(seed, -0.2F, 1.2F);
        }
    }
    do
        place_thing(s, t, seed, !desc->for_gpu && random_below(seed, 8) == 0 ? 120 : 36);
    while (desc->for_gpu && !is_clear_of_edges(s, &t->sprite));
}

static void paint_thing(scene *s, int index)
{
    const upk_sprite *sprite = &s->things[index].sprite;
    for (int y = 0; y < SCENE_HEIGHT; y++)
        for (int x = 0; x < SCENE_WIDTH; x++)
            s->covers[y][x][index] = sprite_covers(s, sprite, x + 0.5, y + 0.5);
    int place = index;
    for (; place && s->things[s->back_to_front[place - 1]].sprite.order > sprite->order; place--)
        s->back_to_front[place] = s->back_to_front[place - 1];
    s->back_to_front[place] = index;
}

scene *scene_create(scene_desc desc)
{
    scene *s = test_calloc(1, sizeof *s);
    uint64_t seed = desc.seed;
    s->count = desc.count;
    s->view = (upk_view){SCENE_WIDTH, SCENE_HEIGHT, .origin = {desc.origin.x, desc.origin.y},
                         .zoom = desc.zoom};
    assert_ok(upk_masks_create(NULL, &s->masks));
    for (picture *p = s->pictures; p < s->pictures + SCENE_PICTURES; p++) {
        draw_picture(p, &seed);
        upk_mask_desc mask = {p->alpha, p->width, p->height, .format = UPK_FORMAT_ALPHA,
                              .cutoff = 0.9F};
        assert_ok(upk_masks_add(s->masks, &mask, &(upk_mask){0}));
    }
    for (int i = 0; i < s->count; i++) {
        make_thing(s, &s->things[i], &seed, &desc);
        paint_thing(s, i);
    }
    return s;
}

void scene_destroy(scene *s)
{
    upk_masks_destroy(s->masks);
    test_free(s);
}

upk_status scene_submit(const scene *s, upk_sprites *sprites, int first, int end)
{
    upk_status status = UPK_OK;
    for (int i = first; i < end && !status; i++)
        status = upk_sprites_add(sprites, &s->things[i].sprite);
    return status;
}

static void get_thing(void *user, size_t index, upk_sprite *sprite)
{
    *sprite = ((const scene *)user)->things[index].sprite;
}

upk_sprite_array scene_array(scene *s)
{
    return (upk_sprite_array){
        &s->things[0].bounds, false, (size_t)s->count, sizeof(thing), get_thing, s, s->masks};
}

/* The best place at which an id was found. */
typedef struct finding {
    upk_id id;
    double offset;
    int height; /* in `back_to_front` */
    upk_ivec2 pixel;
} finding;

typedef struct findings {
    finding at[SCENE_MOST], blocker;
    size_t count;
} findings;

static int compare_ids(const void *a, const void *b)
{
    upk_id first = ((const finding *)a)->id, second = ((const finding *)b)->id;
    return (first > second) - (first < second);
}

static int compare_places(const void *a, const void *b)
{
    const finding *first = a, *second = b;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    return second->height - first->height;
}

static void note_finding(findings *all, finding found)
{
    size_t i = 0;
    while (i < all->count && all->at[i].id != found.id)
        i++;
    if (i == all->count || compare_places(&found, &all->at[i]) < 0)
        all->at[i] = found;
    all->count += i == all->count;
}

static void look_at_pixel(const scene *s, const upk_query *query, finding found, findings *all)
{
    for (found.height = s->count - 1; found.height >= 0; found.height--) {
        int index = s->back_to_front[found.height];
        const upk_sprite *sprite = &s->things[index].sprite;
        found.id = sprite->id;
        if (!s->covers[found.pixel.y][found.pixel.x][index] || !found.id ||
            found.id == query->ignore ||
            (query->layers && !(query->layers & (sprite->layers ? sprite->layers : 1))))
            continue;
        if (found.id != UPK_BLOCKER)
            note_finding(all, found);
        else if (query->shape == UPK_SHAPE_POINT && !query->through && found.offset == 0)
            all->blocker = found;
        if (!query->through)
            return;
    }
}

size_t scene_check(const scene *s, const upk_query *query, const upk_result *result,
                   bool primitives)
{
    findings all = {0};
    finding found = {0};
    for (found.pixel.y = 0; found.pixel.y < SCENE_HEIGHT; found.pixel.y++)
        for (found.pixel.x = 0; found.pixel.x < SCENE_WIDTH; found.pixel.x++)
            if (query_holds(query, found.pixel.x, found.pixel.y, &found.offset))
                look_at_pixel(s, query, found, &all);
    bool point = query->shape == UPK_SHAPE_POINT;
    qsort(all.at, all.count, sizeof *all.at, point ? compare_places : compare_ids);

    assert_ok(upk_result_ending(result)->cause);
    assert_int_equal(upk_result_count(result), all.count);
    assert_int_equal(upk_result_blocker(result) != NULL, all.blocker.id == UPK_BLOCKER);
    for (size_t i = 0; i < all.count; i++) {
        const upk_hit *hit = hit_at(result, i);
        assert_int_equal(hit->id, all.at[i].id);
        assert_true(query_holds(query, hit->pixel.x, hit->pixel.y, &found.offset));
        if (point)
            assert_memory_equal(&hit->pixel, &all.at[i].pixel, sizeof hit->pixel);
        if (point && primitives)
            assert_int_equal(hit->primitive, s->back_to_front[all.at[i].height]);
        if (primitives) {
            assert_int_equal(s->things[hit->primitive].sprite.id, hit->id);
            assert_true(s->covers[hit->pixel.y][hit->pixel.x][hit->primitive]);
        }
    }
    return all.count;
}
