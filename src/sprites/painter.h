/* The pick itself, wherever the sprites are kept. Their keeper offers those near the query, and the
 * painter paints them into its pixels from front to back. */
#ifndef UPK_SPRITES_PAINTER_H
#define UPK_SPRITES_PAINTER_H

#include "result/collector.h"
#include "sprites/sprite.h"

/* Gives the checked sprite in a slot of its keeper's, and the index by which hits name it. */
typedef upk_status upk_fetch_sprite(const void *context, uint32_t slot, upk_sprite *sprite,
                                    uint32_t *index);

typedef struct upk_keeper {
    upk_fetch_sprite *fetch;
    const void *context;
    const upk_masks *masks;
    size_t count; /* of slots */
} upk_keeper;

typedef struct upk_painter {
    upk_extent reach; /* a sprite that does not meet this need not be offered */

    upk_keeper keeper;
    upk_result *result;
    upk_ground ground;
    upk_region region;
    size_t offered; /* and not yet painted */
    bool out_of_order;
    size_t painted;
    upk_status failure;

    /* The region's pixels that nothing has hidden yet, in blocks of 32 x 32, so that a sprite
     * passes quickly over what is hidden. A block is a word for each row, then one that says which
     * of those are not 0. */
    uint32_t *open;
    size_t block_columns, open_blocks;
} upk_painter;

upk_status upk_painter_begin(upk_painter *painter, upk_keeper keeper, const upk_view *view,
                             const upk_query *query, upk_result *result);

/* Of two sprites with one order, that in the later slot is in front. */
void upk_painter_offer(upk_painter *painter, uint32_t slot, upk_id id, uint32_t layers, int order);

/* Takes back the offers that are not yet painted. */
static inline void upk_painter_withdraw(upk_painter *painter)
{
    painter->offered = 0;
    painter->out_of_order = false;
}

/* Paints the offers so far, which must be in front of all that are to come. False once nothing
 * behind them can matter. */
bool upk_painter_flush(upk_painter *painter);

/* inside.c: drops the ids that are not wholly inside the area. */
upk_status upk_drop_partial_sprites(const upk_painter *painter);

/* Paints the rest, and leaves the result answered or failed. */
upk_status upk_painter_end(upk_painter *painter);

#endif
