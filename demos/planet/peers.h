/* The two usual ways to read an id attachment, to compare Underpick with: a blocking glReadPixels,
 * and a fixed ring of three pixel buffers, each mapped two frames after it was filled. */
#ifndef PLANET_PEERS_H
#define PLANET_PEERS_H

#include "common/gl.h"

#include <underpick/patch.h>

enum {
    PEER_RING = 3
};

/* What a read was of. By the time that its pixels arrive, the camera has moved on. */
typedef struct peer_read {
    upk_vec2 at;
    upk_ticket ticket;
    upk_view view;
    float view_matrix[16], projection[16];
} peer_read;

typedef struct peer_ring {
    GLuint buffers[PEER_RING];
    peer_read reads[PEER_RING];
    int oldest, count;
} peer_ring;

peer_read peer_describe(const upk_view *view, upk_vec2 at, upk_ticket ticket);

/* Reads from the scene's framebuffer, which is bound, and waits for the frame to finish. */
upk_status peer_read_blocking(const peer_read *read, upk_result *result);

void peer_ring_create(peer_ring *ring);
void peer_ring_destroy(peer_ring *ring);

/* Starts a read from the same, into a ring that is not full. */
void peer_ring_push(peer_ring *ring, const peer_read *read);

/* Maps the oldest read, ready or not. */
upk_status peer_ring_pop(peer_ring *ring, peer_read *read, upk_result *result);

#endif
