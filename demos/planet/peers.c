#include "peers.h"

#include "scene.h"

#include <string.h>

#ifdef __EMSCRIPTEN__
#include <webgl/webgl2.h>
#endif

/* A normal needs the depths around the pixel. */
enum {
    REACH = 2,
    SIDE = 2 * REACH + 1
};

typedef uint32_t peer_pixels[SIDE * SIDE][4];

peer_read peer_describe(const upk_view *view, upk_vec2 at, upk_ticket ticket)
{
    peer_read read = {at, ticket, *view};
    memcpy(read.view_matrix, view->view_matrix, sizeof read.view_matrix);
    memcpy(read.projection, view->projection, sizeof read.projection);
    return read;
}

static int first_pixel(double at, double window, int pixels)
{
    return (int)fmax(fmin(floor(at * pixels / window) - REACH, pixels - SIDE), 0);
}

static upk_irect box_of(const peer_read *read)
{
    const upk_view *view = &read->view;
    return (upk_irect){first_pixel(read->at.x, view->window.x, view->width),
                       first_pixel(read->at.y, view->window.y, view->height),
                       view->width < SIDE ? view->width : SIDE,
                       view->height < SIDE ? view->height : SIDE};
}

static void read_pixels(const peer_read *read, void *destination)
{
    upk_irect rect = box_of(read);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + SCENE_ID_ATTACHMENT);
    glReadPixels(rect.x, read->view.height - rect.y - rect.height, rect.width, rect.height,
                 GL_RGBA_INTEGER, GL_UNSIGNED_INT, destination);
}

static upk_status resolve(const peer_read *read, peer_pixels pixels, upk_result *result)
{
    upk_view view = read->view;
    view.view_matrix = read->view_matrix;
    view.projection = read->projection;
    upk_patch patch = {.rect = box_of(read),
                       .bottom_up = true,
                       .ids = {&pixels[0][0], sizeof *pixels},
                       .encoding = UPK_ENCODING_PAIR,
                       .background = {SCENE_NO_ID, SCENE_NO_ID},
                       .depths = {&pixels[0][2], sizeof *pixels}};
    return upk_patch_pick(&patch, &view, &(upk_query){.at = read->at}, result);
}

upk_status peer_read_blocking(const peer_read *read, upk_result *result)
{
    peer_pixels pixels;
    read_pixels(read, pixels);
    return resolve(read, pixels, result);
}

void peer_ring_create(peer_ring *ring)
{
    glGenBuffers(PEER_RING, ring->buffers);
    for (int i = 0; i < PEER_RING; i++) {
        glBindBuffer(GL_PIXEL_PACK_BUFFER, ring->buffers[i]);
        glBufferData(GL_PIXEL_PACK_BUFFER, sizeof(peer_pixels), NULL, GL_STREAM_READ);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void peer_ring_destroy(peer_ring *ring)
{
    glDeleteBuffers(PEER_RING, ring->buffers);
}

void peer_ring_push(peer_ring *ring, const peer_read *read)
{
    int slot = (ring->oldest + ring->count++) % PEER_RING;
    ring->reads[slot] = *read;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, ring->buffers[slot]);
    read_pixels(read, NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

static bool copy_bound_buffer(peer_pixels pixels)
{
#ifdef __EMSCRIPTEN__
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, sizeof(peer_pixels), pixels); /* WebGL cannot map */
    return true;
#else
    void *mapped = glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, sizeof(peer_pixels), GL_MAP_READ_BIT);
    if (!mapped)
        return false;
    memcpy(pixels, mapped, sizeof(peer_pixels));
    return glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
#endif
}

upk_status peer_ring_pop(peer_ring *ring, peer_read *read, upk_result *result)
{
    peer_pixels pixels;
    *read = ring->reads[ring->oldest];
    glBindBuffer(GL_PIXEL_PACK_BUFFER, ring->buffers[ring->oldest]);
    bool copied = copy_bound_buffer(pixels);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    ring->oldest = (ring->oldest + 1) % PEER_RING;
    ring->count--;
    return copied ? resolve(read, pixels, result) : UPK_CONTEXT_LOST;
}
