/* A sieve passes the few of 1024 boxes that may meet a query, reading four bytes for each.
 *
 * The world is cut into cells half as large as a typical box, and a box is known by its first cell
 * modulo 256 and by how many more it spans. As the cells wrap around, neither the world's size nor
 * its place matters. */
#ifndef UPK_SPRITES_SIEVE_H
#define UPK_SPRITES_SIEVE_H

#include "sprites/scan.h"

enum {
    UPK_SIEVE_GROUPS = 64,
    UPK_SIEVE_BOXES = UPK_SIEVE_GROUPS * UPK_LANES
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

/* The groups must be full. */
void upk_sieve_init(upk_sieve *sieve, const upk_box_group groups[UPK_SIEVE_GROUPS]);

/* Which groups may have a box that meets `reach`, a bit each. */
uint64_t upk_sieve_pass(const upk_sieve *sieve, const upk_extent *reach);

#endif
