/* Each row does the same work as its peer in the same run, and checks that their answers agree
 * before it times them. Each runs in a process of its own, so it may choose a driver. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <underpick/underpick.h>

#include "common/clock.h"
#include "common/random.h"

/* clang-format off */
#ifdef HAVE_WEBGPU
#define BENCH_WEBGPU_ROWS(ROW) ROW("read-webgpu", bench_read_webgpu, 100)
#else
#define BENCH_WEBGPU_ROWS(ROW)
#endif
#ifdef HAVE_SDL3
#define BENCH_SDL3_ROWS(ROW) ROW("read-sdl", bench_read_sdl, 100)
#else
#define BENCH_SDL3_ROWS(ROW)
#endif

/* The name, the function, and the least ratio of peer to ours that is aimed for, or 0. */
#define BENCH_ROWS(ROW) \
    ROW("read-vs-blocking", bench_read_vs_blocking, 60) \
    ROW("read-vs-ring", bench_read_vs_ring, 60) \
    ROW("read-zink", bench_read_zink, 80) \
    ROW("read-zink-pass", bench_read_zink_pass, 80) \
    ROW("read-vulkan", bench_read_vulkan, 800) \
    BENCH_WEBGPU_ROWS(ROW) \
    BENCH_SDL3_ROWS(ROW) \
    ROW("read-latency", bench_read_latency, 2) \
    ROW("pass-100k", bench_pass_100k, 1200) \
    ROW("resolve-box", bench_resolve_box, 1) \
    ROW("mask-bytes", bench_mask_bytes, 80) \
    ROW("mask-bits", bench_mask_bits, 0) \
    ROW("sprites-moving", bench_sprites_moving, 0) \
    ROW("sprites-frame", bench_sprites_frame, 1.8) \
    ROW("sprites-static", bench_sprites_static, 600) \
    ROW("sprites-static-grid", bench_sprites_static_grid, 0) \
    ROW("frame-llvmpipe", bench_frame_llvmpipe, 0) \
    ROW("frame-zink", bench_frame_zink, 0) \
    ROW("frame-zink-blocking", bench_frame_zink_blocking, 0) \
    ROW("frame-zink-ring", bench_frame_zink_ring, 0) \
    ROW("read-zink-contended", bench_read_zink_contended, 0) \
    ROW("read-zink-ring", bench_read_zink_ring, 0) \
    ROW("read-flat-out", bench_read_flat_out, 0) \
    ROW("read-contended", bench_read_contended, 0) \
    ROW("resolve-lasso-4k", bench_resolve_lasso_4k, 0) \
    ROW("pass-1m", bench_pass_1m, 0) \
    ROW("pass-100k-still", bench_pass_100k_still, 0) \
    ROW("pass-1m-still", bench_pass_1m_still, 0) \
    ROW("color-100k", bench_color_100k, 0) \
    ROW("color-1m", bench_color_1m, 0) \
    ROW("mask-test-4k", bench_mask_test_4k, 0) \
    ROW("sprites-frame-tuned", bench_sprites_frame_tuned, 1) \
    ROW("sprites-frame-list", bench_sprites_frame_list, 0.5) \
    ROW("sprites-frame-watch", bench_sprites_frame_watch, 0) \
    ROW("sprites-piled", bench_sprites_piled, 0) \
    ROW("sprites-lasso", bench_sprites_lasso, 0) \
    ROW("sprites-piled-lasso", bench_sprites_piled_lasso, 0) \
    ROW("sprites-1m-frame", bench_sprites_1m_frame, 0) \
    ROW("sprites-1m-static", bench_sprites_1m_static, 0) \
    ROW("sprites-1m-bytes", bench_sprites_1m_bytes, 0) \
    ROW("instances-all-move", bench_instances_all_move, 80) \
    ROW("instances-few-move", bench_instances_few_move, 1000) \
    ROW("first-pick", bench_first_pick, 1.8) \
    ROW("mesh-bytes", bench_mesh_bytes, 4) \
    ROW("ray", bench_ray, 0.6) \
    ROW("ray-worst", bench_ray_worst, 0.3) \
    ROW("ray-many", bench_ray_many, 1) \
    ROW("ray-many-model", bench_ray_many_model, 0) \
    ROW("ray-many-scattered", bench_ray_many_scattered, 0) \
    ROW("radius", bench_radius, 2) \
    ROW("lasso-visible", bench_lasso_visible, 10) \
    ROW("lasso-overlapping", bench_lasso_overlapping, 4) \
    ROW("narrow", bench_narrow, 1.8) \
    ROW("elements-cloud", bench_elements_cloud, 5) \
    ROW("elements-visible", bench_elements_visible, 1.5) \
    ROW("brush", bench_brush, 30) \
    ROW("snap", bench_snap, 30) \
    ROW("box-centres", bench_box_centres, 1) \
    ROW("first-pick-at-once", bench_first_pick_at_once, 20) \
    ROW("deform", bench_deform, 10) \
    ROW("crowd", bench_crowd, 3) \
    ROW("terrain", bench_terrain, 0.7) \
    ROW("instances-in-place", bench_instances_in_place, 1) \
    ROW("first-pick-at-once-10m", bench_first_pick_at_once_10m, 0) \
    ROW("deform-10m", bench_deform_10m, 0) \
    ROW("crowd-10x", bench_crowd_10x, 0) \
    ROW("terrain-10x", bench_terrain_10x, 0) \
    ROW("instances-in-place-1m", bench_instances_in_place_1m, 0) \
    ROW("crowd-unbounded", bench_crowd_unbounded, 0) \
    ROW("terrain-edit", bench_terrain_edit, 0) \
    ROW("slice-longest", bench_slice_longest, 0) \
    ROW("slice-longest-10m", bench_slice_longest_10m, 0) \
    ROW("ray-building", bench_ray_building, 0) \
    ROW("ray-pipes", bench_ray_pipes, 0) \
    ROW("ray-map", bench_ray_map, 0) \
    ROW("ray-far-instance", bench_ray_far_instance, 0) \
    ROW("ray-huge-ground", bench_ray_huge_ground, 0) \
    ROW("ray-stray-vertex", bench_ray_stray_vertex, 0) \
    ROW("ray-churn", bench_ray_churn, 0) \
    ROW("radius-parts", bench_radius_parts, 0) \
    ROW("commit-longest", bench_commit_longest, 0) \
    ROW("instances-all-turn", bench_instances_all_turn, 0) \
    ROW("instances-all-move-1m", bench_instances_all_move_1m, 0) \
    ROW("instances-few-move-1m", bench_instances_few_move_1m, 0) \
    ROW("instances-peak-1m", bench_instances_peak_1m, 0) \
    ROW("first-pick-shuffled", bench_first_pick_shuffled, 0) \
    ROW("first-pick-model", bench_first_pick_model, 0) \
    ROW("first-pick-10m", bench_first_pick_10m, 0) \
    ROW("mesh-bytes-model", bench_mesh_bytes_model, 0) \
    ROW("mesh-peak", bench_mesh_peak, 0) \
    ROW("mesh-peak-10m", bench_mesh_peak_10m, 0) \
    ROW("ray-model", bench_ray_model, 0) \
    ROW("ray-shuffled", bench_ray_shuffled, 0) \
    ROW("ray-overlapping", bench_ray_overlapping, 0) \
    ROW("ray-10m", bench_ray_10m, 0) \
    ROW("lasso-visible-10m", bench_lasso_visible_10m, 0) \
    ROW("select-1m", bench_select_1m, 0) \
    ROW("grid-point", bench_grid_point, 0.25) \
    ROW("grid-point-10x", bench_grid_point_10x, 0) \
    ROW("grid-peak-10x", bench_grid_peak_10x, 0) \
    /* the end of the rows */
/* clang-format on */

typedef struct figures {
    double ours, peer;
    const char *unit;
} figures;

#define BENCH_DECLARE(name, function, target) figures function(void);
BENCH_ROWS(BENCH_DECLARE)
#undef BENCH_DECLARE

/* Ends the row, with a sentence, if the condition is false. */
void require(bool condition, const char *what);
void require_ok(upk_status status);

/* Zeroed memory, which lasts as long as the row's process. */
void *must_allocate(size_t count, size_t size);

/* Sorts the samples, and returns the one that `fraction` of them are below. */
double percentile(double *samples, size_t count, double fraction);

/* Counts the bytes in use, as asked for, and their peak. */
typedef struct meter {
    size_t bytes, peak;
} meter;

upk_allocator meter_allocator(meter *counts);

/* The most memory that the row's process has had. */
size_t peak_resident_bytes(void);

#endif
