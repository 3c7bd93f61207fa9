/* Sorts the offered sprites, and rasterises them from front to back into a coverage mask. */
#include "sprites/painter.h"

enum {
    BLOCK_ROWS = 32,
    BLOCK_WORDS = BLOCK_ROWS + 1
};

upk_status upk_painter_begin(upk_painter *painter, upk_keeper keeper, const upk_view *view,
                             const upk_query *query, upk_result *result)
{
    const upk_camera *camera;
    upk_status status = upk_query_check_pixels(query, UPK_KNOWS_SHAPES);
    if (!status)
        status = upk_collect_begin_screen(result, view, query, &camera, &painter->region);
    if (!status)
        status = upk_ground_init(&painter->ground, camera);
    if (status)
        return status;
    painter->reach = upk_extent_of_pixels(&painter->ground, painter->region.rect);
    painter->result = result;
    painter->keeper = keeper;
    painter->painted = 0;
    painter->open_blocks = 1;
    painter->failure = UPK_OK;
    upk_painter_withdraw(painter);
    return UPK_OK;
}

static upk_sort_item *offers_of(const upk_painter *painter)
{
    return (upk_sort_item *)painter->result->scratch[UPK_SCRATCH_NEARBY].at;
}

/* Makes room for `count` offers, keeping those already made. False if memory ran out, and the pick
 * will then fail. */
static inline bool reserve_offers(const upk_painter *painter, size_t count)
{
    upk_result *result = painter->result;
    upk_bytes *bytes = &result->scratch[UPK_SCRATCH_NEARBY];
    size_t size = sizeof(upk_sort_item);
    if (count <= bytes->capacity / size)
        return true;
    result->out_of_memory = result->out_of_memory || count > SIZE_MAX / size ||
                            !upk_grow(&result->allocator, &bytes->at, &bytes->capacity,
                                      painter->offered * size, count * size, 1);
    return !result->out_of_memory;
}

void upk_painter_offer(upk_painter *painter, uint32_t slot, upk_id id, uint32_t layers, int order)
{
    const upk_query *query = painter->result->query;
    UPK_COUNT(items, 1);
    if (upk_role_in(query, id, layers) == UPK_NONE ||
        !reserve_offers(painter, painter->offered + 1))
        return;
    upk_sort_item *offers = offers_of(painter);
    uint64_t key = (uint64_t)((uint32_t)order ^ 1U << 31) << 32 | slot;
    painter->out_of_order |= painter->offered && key < offers[painter->offered - 1].key;
    offers[painter->offered++] = (upk_sort_item){key, slot};
}

static bool open_region(upk_painter *painter)
{
    upk_irect rect = painter->region.rect;
    size_t columns = ((size_t)rect.width + 31) / 32;
    size_t blocks = columns * (((size_t)rect.height + BLOCK_ROWS - 1) / BLOCK_ROWS);
    uint32_t *block = upk_result_scratch(painter->result, UPK_SCRATCH_PIXELS, blocks,
                                         BLOCK_WORDS * sizeof *block);
    if (!block)
        return false;
    painter->open = block;
    painter->block_columns = columns;
    painter->open_blocks = 0;

    for (int top = 0; top < rect.height; top += BLOCK_ROWS) {
        for (int word = 0; 32 * word < rect.width; word++, block += BLOCK_WORDS) {
            uint32_t rows = 0;
            for (int row = 0; row < UPK_MIN(BLOCK_ROWS, rect.height - top); row++) {
                block[row] = upk_region_word(&painter->region, rect.y + top + row, word);
                rows |= (uint32_t)(block[row] != 0) << row;
            }
            block[BLOCK_ROWS] = rows;
            painter->open_blocks += rows != 0;
        }
    }
    return true;
}

/* One sprite while it is painted. */
typedef struct sprite_stroke {
    upk_placement placement;
    upk_irect rect;     /* relative to the region's rect */
    upk_candidate best; /* its offset is infinite until a pixel is found */
} sprite_stroke;

static void note_pixels(const upk_region *region, upk_candidate *best, int x, int y, uint32_t bits)
{
    for (; bits && best->offset > 0; bits &= bits - 1) {
        int column = x + upk_lowest_bit(bits);
        double offset = upk_region_offset(region, column, y);
        /* A tie must go to the first pixel in reading order, and blocks are not visited in that
         * order. */
        if (offset < best->offset || (offset == best->offset && y < best->pixel.y)) {
            best->offset = offset;
            best->pixel = (upk_ivec2){column, y};
        }
    }
}

/* A mask of the pixels from `start` to start + size - 1, in a word whose bit 0 is pixel
 * `origin`. */
static uint32_t bits_of_run(int start, int size, int origin)
{
    return upk_low_bits(start + size - origin) & ~upk_low_bits(start - origin);
}

/* False once the rest of the sprite cannot matter. */
static bool paint_block(upk_painter *painter, sprite_stroke *stroke, int left, int top)
{
    uint32_t *block =
        painter->open +
        BLOCK_WORDS * ((size_t)(top / BLOCK_ROWS) * painter->block_columns + (size_t)(left / 32));
    uint32_t rows = block[BLOCK_ROWS] & bits_of_run(stroke->rect.y, stroke->rect.height, top);
    if (!rows)
        return true;
    /* Most of the bounding rectangle of a slanting bar is empty, so a large sprite first tests the
     * block as a whole. */
    upk_irect pixels = {painter->region.rect.x + left, painter->region.rect.y + top, 32,
                        BLOCK_ROWS};
    if (UPK_MIN(stroke->rect.width, stroke->rect.height) > 2 * BLOCK_ROWS &&
        upk_placement_misses(&stroke->placement, pixels))
        return true;
    uint32_t columns = bits_of_run(stroke->rect.x, stroke->rect.width, left);
    bool through = painter->result->query->through;

    for (; rows; rows &= rows - 1) {
        int row = upk_lowest_bit(rows);
        if (!(block[row] & columns))
            continue;
        int x = pixels.x, y = pixels.y + row;
        uint32_t covered = upk_placement_covers(&stroke->placement, x, y, block[row] & columns);
        note_pixels(&painter->region, &stroke->best, x, y, covered);
        if (through && stroke->best.offset == 0)
            return false;
        if (!through && !(block[row] &= ~covered))
            block[BLOCK_ROWS] &= ~(1U << row);
    }
    painter->open_blocks -= !block[BLOCK_ROWS];
    return true;
}

static void paint_blocks(upk_painter *painter, sprite_stroke *stroke)
{
    upk_irect rect = upk_placement_rect(&stroke->placement, painter->region.rect);
    rect.x -= painter->region.rect.x;
    rect.y -= painter->region.rect.y;
    stroke->rect = rect;
    for (int top = rect.y - rect.y % BLOCK_ROWS; top < rect.y + rect.height; top += BLOCK_ROWS)
        for (int left = rect.x - rect.x % 32; left < rect.x + rect.width; left += 32)
            if (!paint_block(painter, stroke, left, top))
                return;
}

/* A single pixel, by far the commonest query, needs no blocks. */
static bool is_lone_pixel(const upk_region *region)
{
    return !region->bits && upk_irect_area(region->rect) == 1;
}

static void paint_lone_pixel(upk_painter *painter, sprite_stroke *stroke)
{
    upk_ivec2 pixel = {painter->region.rect.x, painter->region.rect.y};
    if (upk_placement_covers(&stroke->placement, pixel.x, pixel.y, 1)) {
        stroke->best.offset = 0;
        stroke->best.pixel = pixel;
        painter->open_blocks = painter->result->query->through;
    }
}

/* `depth` is the number of sprites painted in front of this one. */
static upk_status paint_sprite(upk_painter *painter, uint32_t slot, size_t depth)
{
    upk_sprite sprite;
    uint32_t index;
    upk_status status = painter->keeper.fetch(painter->keeper.context, slot, &sprite, &index);
    if (status)
        return status;

    sprite_stroke stroke;
    upk_placement_init(&stroke.placement, &sprite, painter->keeper.masks, &painter->ground);
    const upk_query *query = painter->result->query;
    stroke.best = (upk_candidate){upk_role_in(query, sprite.id, sprite.layers), INFINITY,
                                  (double)depth, .item = slot};
    upk_ivec2 centre = {0};
    bool by_centre = query->centres && painter->region.is_area;
    bool counts =
        !by_centre ||
        upk_region_holds_place(&painter->region, upk_placement_centre(&stroke.placement), &centre);
    if (by_centre && query->through)
        stroke.best = (upk_candidate){stroke.best.id, .pixel = centre, slot};
    else if (is_lone_pixel(&painter->region))
        paint_lone_pixel(painter, &stroke);
    else
        paint_blocks(painter, &stroke);
    if (counts && stroke.best.offset < INFINITY)
        upk_collect(painter->result, &stroke.best);
    return UPK_OK;
}

static upk_status paint_offers(upk_painter *painter)
{
    size_t count = painter->offered;
    if ((painter->out_of_order && !reserve_offers(painter, 2 * count)) ||
        (!painter->painted && !is_lone_pixel(&painter->region) && !open_region(painter)))
        return UPK_NO_MEMORY;
    upk_sort_item *offers = offers_of(painter);
    if (painter->out_of_order)
        upk_sort(offers, count);

    upk_status status = UPK_OK;
    while (count && painter->open_blocks && !status)
        status = paint_sprite(painter, offers[--count].index, painter->painted++);
    return status;
}

bool upk_painter_flush(upk_painter *painter)
{
    if (painter->offered && painter->open_blocks && !painter->failure)
        painter->failure = paint_offers(painter);
    upk_painter_withdraw(painter);
    return painter->open_blocks && !painter->failure;
}

static void describe_sprite(const void *method, const upk_candidate *candidate, upk_hit *hit)
{
    const upk_painter *painter = method;
    upk_ivec2 pixel = candidate->pixel;
    upk_vec2 at = upk_ground_at(&painter->ground, pixel.x, pixel.y);
    hit->exact = UPK_FIELD_PIXEL | UPK_FIELD_POSITION;
    hit->pixel = pixel;
    hit->position = (upk_vec3){at.x, at.y, 0};

    upk_sprite sprite;
    if (painter->keeper.fetch(painter->keeper.context, candidate->item, &sprite, &hit->primitive))
        return;
    hit->exact |= UPK_FIELD_PRIMITIVE | UPK_FIELD_UV;
    hit->uv = upk_sprite_uv(&sprite, &painter->ground, pixel);
}

upk_status upk_painter_end(upk_painter *painter)
{
    upk_painter_flush(painter);
    if (!painter->failure && painter->result->query->inside)
        painter->failure = upk_drop_partial_sprites(painter);
    if (painter->failure)
        return upk_result_fail(painter->result, painter->failure);
    return upk_collect_end(painter->result, describe_sprite, painter);
}
