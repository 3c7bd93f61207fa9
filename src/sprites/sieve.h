/* A *sieve* is a coarse filter that finds which of 1024 boxes may overlap a query, reading only
 * four bytes for each.
 *
 * The world is cut into cells half as large as a typical box. On each axis a box is stored as its
 * first cell modulo 256, and a bound on the number of further cells that it spans. Since the cells
 * wrap around, neither the size of the world nor its position matters. */
#ifndef UPK_SPRITES_SIEVE_H
#define UPK_SPRITES_SIEVE_H

#include "sprites/scan.h"

enum {
    UPK_SIEVE_GROUPS = 64,
    UPK_GROUP_BOXES = 16,
    UPK_SIEVE_BOXES = UPK_SIEVE_GROUPS * UPK_GROUP_BOXES
};

typedef struct upk_sieve_axis {
    uint8_t first[UPK_SIEVE_BOXES], more[UPK_SIEVE_BOXES];
} upk_sieve_axis;

typedef struct upk_sieve {
    _Alignas(64) float x_scale; /* cells in a world unit */
    float y_scale;
    _Alignas(64) upk_sieve_axis x;
    upk_sieve_axis y;
} upk_sieve;

/* Takes UPK_SIEVE_BOXES boxes, which must be floats. */
void upk_sieve_init(upk_sieve *sieve, const upk_rects *boxes);

/* A bit mask of the groups of sixteen boxes that may have a box that overlaps `reach`. */
uint64_t upk_sieve_pass(const upk_sieve *sieve, const upk_extent *reach);

#endif
