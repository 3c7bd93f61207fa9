/* What a pick costs the thread that draws the frames. */
#include "bench/city.h"

#include "common/drivers.h"

#include <string.h>

enum {
    CUBES = 1500, /* which makes a frame of about 13 ms on two cores */
    WARM_UP = 10,
    FRAMES = 200,
    RING = 3
};

typedef enum reader {
    NO_PICKING,
    OURS,
    BLOCKING,
    FIXED_RING
} reader;

/* How frames are run, a bit each. */
enum {
    PACED = 0,
    FLAT_OUT = 1,
    CONTENDED = 2 /* the driver's threads may preempt the caller */
};

typedef struct run {
    uint32_t answers[WARM_UP + FRAMES + RING];
    double picking[FRAMES]; /* seconds in picking calls */
    double lags[FRAMES];
    double frame; /* the mean of a whole frame's seconds */
} run;

static void note_answer(run *measured, int asked, int now, uint32_t id)
{
    measured->answers[asked] = id;
    if (asked >= WARM_UP && asked < WARM_UP + FRAMES)
        measured->lags[asked - WARM_UP] = now - asked;
}

/* The article's: read into one buffer, and map the one that was read into two frames ago. */
static void read_by_ring(const city *it, const GLuint ring[RING], int frame, run *measured)
{
    glBindBuffer(GL_PIXEL_PACK_BUFFER, ring[frame % RING]);
    city_read(it, city_pointer(frame), NULL);
    if (frame >= RING - 1) {
        glBindBuffer(GL_PIXEL_PACK_BUFFER, ring[(frame + 1) % RING]);
        const uint32_t *id = glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, sizeof *id, GL_MAP_READ_BIT);
        note_answer(measured, frame - RING + 1, frame, *id);
        glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

/* Stands for the swap. Paced, the frame is finished before the next begins, as with vsync. Flat
 * out, one more may be in flight. */
static void end_frame(bool paced, GLsync *previous)
{
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    if (paced || *previous)
        glClientWaitSync(paced ? fence : *previous, 0, UINT64_MAX);
    glDeleteSync(*previous);
    *previous = fence;
}

static void run_frames(city *it, reader by, bool paced, run *measured)
{
    GLuint ring[RING];
    glGenBuffers(RING, ring);
    for (int i = 0; i < RING; i++) {
        glBindBuffer(GL_PIXEL_PACK_BUFFER, ring[i]);
        glBufferData(GL_PIXEL_PACK_BUFFER, sizeof(uint32_t), NULL, GL_STREAM_READ);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);

    GLsync previous = NULL;
    int answered = 0;
    for (int frame = 0; frame < WARM_UP + FRAMES + RING; frame++) {
        double start = clock_seconds();
        while (by == OURS && upk_queue_poll(it->queue, it->result) == UPK_OK)
            note_answer(measured, answered++, frame, city_answer(it));
        double polled = clock_seconds();
        city_draw_frame(it);
        double drawn = clock_seconds();
        if (by == OURS) {
            require_ok(upk_queue_request(it->queue, &(upk_query){.at = city_pointer(frame)}, NULL));
            city_run_picker(it);
        } else if (by == BLOCKING) {
            city_read(it, city_pointer(frame), &measured->answers[frame]);
        } else if (by == FIXED_RING) {
            read_by_ring(it, ring, frame, measured);
        }
        double picked = clock_seconds();
        end_frame(paced, &previous);
        if (frame >= WARM_UP && frame < WARM_UP + FRAMES) {
            measured->picking[frame - WARM_UP] = polled - start + picked - drawn;
            measured->frame += (clock_seconds() - start) / FRAMES;
        }
    }
    glFinish();
}

static run ours, peer;

/* On llvmpipe only the storage route does not wait, and it must be asked for. */
static const upk_gl_desc by_storage = {.method = UPK_GL_PASS, .route = UPK_GL_ROUTE_STORAGE};
static const upk_gl_desc by_capture = {.method = UPK_GL_CAPTURE};

static figures compare(const char *driver, upk_gl_desc desc, reader peer_reader, unsigned loop)
{
    bool paced = !(loop & FLAT_OUT);
    static city it;
    static run truth;
    city_open(&it, driver, CUBES, desc, false);
    if (!(loop & CONTENDED))
        drivers_yield_to_caller();
    /* This also warms the driver, whose first frames would count against the peer. */
    run_frames(&it, BLOCKING, paced, &truth);
    run_frames(&it, peer_reader, paced, &peer);
    run_frames(&it, OURS, paced, &ours);
    require(!memcmp(ours.answers, (peer_reader == NO_PICKING ? &truth : &peer)->answers,
                    (WARM_UP + FRAMES) * sizeof *ours.answers),
            "the answers differ from the peer's");
    return (figures){1e6 * percentile(ours.picking, FRAMES, 0.95),
                     1e6 * percentile(peer.picking, FRAMES, 0.95), "us"};
}

figures bench_read_vs_blocking(void)
{
    return compare("llvmpipe", by_storage, BLOCKING, PACED);
}

figures bench_read_vs_ring(void)
{
    return compare("llvmpipe", by_storage, FIXED_RING, PACED);
}

figures bench_read_zink(void)
{
    return compare("zink", by_capture, BLOCKING, PACED);
}

figures bench_read_zink_pass(void)
{
    return compare("zink", (upk_gl_desc){.resets_state = true}, BLOCKING, PACED);
}

figures bench_read_zink_contended(void)
{
    return compare("zink", by_capture, BLOCKING, CONTENDED);
}

figures bench_read_zink_ring(void)
{
    return compare("zink", by_capture, FIXED_RING, CONTENDED);
}

figures bench_read_flat_out(void)
{
    return compare("llvmpipe", by_storage, BLOCKING, FLAT_OUT);
}

figures bench_read_contended(void)
{
    return compare("llvmpipe", by_storage, BLOCKING, CONTENDED);
}

figures bench_read_latency(void)
{
    compare("llvmpipe", by_storage, FIXED_RING, PACED);
    return (figures){percentile(ours.lags, FRAMES, 0.95), percentile(peer.lags, FRAMES, 0.95),
                     "frames"};
}

static figures compare_frames(const char *driver, upk_gl_desc desc, reader peer_reader,
                              unsigned loop)
{
    compare(driver, desc, peer_reader, loop | CONTENDED);
    return (figures){1e3 * ours.frame, 1e3 * peer.frame, "ms"};
}

figures bench_frame_llvmpipe(void)
{
    return compare_frames("llvmpipe", by_storage, NO_PICKING, PACED);
}

figures bench_frame_zink(void)
{
    return compare_frames("zink", by_capture, NO_PICKING, PACED);
}

figures bench_frame_zink_blocking(void)
{
    return compare_frames("zink", by_capture, BLOCKING, FLAT_OUT);
}

figures bench_frame_zink_ring(void)
{
    return compare_frames("zink", by_capture, FIXED_RING, FLAT_OUT);
}
