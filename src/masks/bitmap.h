/* Converts the application's pixels, in any layout, to one bit a pixel. */
#ifndef UPK_MASKS_BITMAP_H
#define UPK_MASKS_BITMAP_H

#include <underpick/masks.h>

#include "masks/record.h"

/* Checks the descriptor and fills the bitmap. The caller releases the bitmap's bits, even after a
 * failure. */
upk_status upk_bitmap_read(upk_bitmap *bitmap, const upk_mask_desc *desc,
                           const upk_allocator *allocator);

#endif
