/* A *packet* is a set of world rays, with no radius, that run close together and so can share one
 * BVH traversal: see Wald and others, "Interactive Rendering with Coherent Ray Tracing" (2001). The
 * traversal tests the frustum around them. Each ray's contact is then decided exactly as it would
 * be for that ray alone. */
#ifndef UPK_SHAPES_PACKET_H
#define UPK_SHAPES_PACKET_H

#include "shapes/placed.h"

enum {
    UPK_PACKET_RAYS = 64
};

/* A subset of a packet's rays is held as a bit mask. */
struct upk_packet {
    uint32_t count;
    upk_probe probes[UPK_PACKET_RAYS];

    /* The packet's own coordinate frame, whose origin is that of its first ray. */
    upk_vec3 base;
    upk_row axes[3];
    bool one_origin;
    /* On those axes, a ray passes through x = offsets[0] + z * slopes[0], and likewise y. */
    float offsets[2][UPK_PACKET_RAYS], slopes[2][UPK_PACKET_RAYS];
    double starts[UPK_PACKET_RAYS]; /* the z of each ray's origin */
    double steepest[2];             /* the largest absolute slope, in x and in y */
    double spread;                  /* a bound on the sum of any ray's two absolute offsets */
    /* The frustum's sides, for x and y, low and high: every ray stays between the two lines offset
     * + z * slope. */
    double side_offsets[2][2], side_slopes[2][2];
    double least_start, rounding;     /* the z from which that holds, and its margin of error */
    upk_row planes[UPK_SWEEP_PLANES]; /* the four sides and two ends, relative to the base */

    /* What a kind's `cast_packet` reads and changes. */
    double ends[UPK_PACKET_RAYS]; /* how far each ray looks */
    uint64_t met;                 /* the rays that have a contact */
    upk_contact contacts[UPK_PACKET_RAYS];
    bool any;
    int budget; /* how much more work is worth doing, in triangles read */
};

/* Works out the frustum around `probes`. False if they fan out too widely to have one. */
bool upk_packet_bound(upk_packet *packet);

/* The greatest z that any ray gets to by its end. */
double upk_packet_reach(const upk_packet *packet);

#endif
