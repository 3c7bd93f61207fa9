/* The sprite pick itself, for a list or an array. Whichever stores the sprites (their *keeper*)
 * offers those near the query, and the *painter* rasterises them into the query's pixels from front
 * to back. */
#ifndef UPK_SPRITES_PAINTER_H
#define UPK_SPRITES_PAINTER_H

#include "result/collector.h"
#include "sprites/sprite.h"

/* Gives the validated sprite in one of a keeper's slots, and the index that hits report for it. */
typedef upk_status upk_fetch_sprite(const void *context, uint32_t slot, upk_sprite *sprite,
                                    uint32_t *index);

typedef struct upk_keeper {
    upk_fetch_sprite *fetch;
    const void *context;
    const upk_masks *masks;
    size_t count; /* of slots */
} upk_keeper;

typedef struct upk_painter {
    upk_extent reach; /* a sprite that does not overlap this need not be offered */

    upk_keeper keeper;
    upk_result *result;
    upk_ground ground;
    upk_region region;
    size_t offered; /* how many offers are waiting to be painted */
    bool out_of_order;
    size_t painted;
    upk_status failure;

    /* The region's pixels that nothing has hidden yet, in blocks of 32 x 32, so that a sprite can
     * skip hidden areas quickly. A block is one word for each row, and then a word that says which
     * rows are not 0. */
    uint32_t *open;
    size_t block_columns, open_blocks;
} upk_painter;

upk_status upk_painter_begin(upk_painter *painter, upk_keeper keeper, const upk_view *view,
                             const upk_query *query, upk_result *result);

/* Of two sprites with the same order, the one in the later slot is in front. */
void upk_painter_offer(upk_painter *painter, uint32_t slot, upk_id id, uint32_t layers, int order);

/* Takes back the offers that are not yet painted. */
static inline void upk_painter_withdraw(upk_painter *painter)
{
    painter->offered = 0;
    painter->out_of_order = false;
}

/* Paints the offers so far, which must be in front of all later offers. False once nothing behind
 * them can matter. */
bool upk_painter_flush(upk_painter *painter);

/* Drops the ids that are not wholly inside the area. It is defined in inside.c. */
upk_status upk_drop_partial_sprites(const upk_painter *painter);

/* Paints the remaining offers, and finishes the result with its hits or a failure. */
upk_status upk_painter_end(upk_painter *painter);

#endif
