/* The meshes and cameras of the ray rows, and Embree's side of them. */
#ifndef BENCH_MESHES_H
#define BENCH_MESHES_H

#include "bench/bench.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

typedef struct mesh {
    float (*positions)[3];
    uint32_t (*triangles)[3];
    uint32_t vertex_count, triangle_count;
} mesh;

/* A bumpy ball of radius 1, of about so many triangles. */
mesh mesh_ball(uint32_t triangles);

/* All of a model file's triangles, moved and scaled to fit that ball. */
mesh mesh_load(const char *path);

/* Room for so many, and none yet. */
mesh mesh_allocate(size_t vertices, size_t triangles);

void mesh_shuffle(mesh *it);

upk_geometry_desc mesh_desc(const mesh *it);
upk_geometry mesh_add(upk_scene *scene, const mesh *it);

/* On one thread. If `counts` is not NULL it follows Embree's memory. */
RTCDevice peer_device(meter *counts);
RTCScene peer_mesh(RTCDevice device, const mesh *it, enum RTCBuildQuality quality);
RTCScene peer_compact_mesh(RTCDevice device, const mesh *it);

/* One that Embree refits, and that refit, for after its vertices have moved. */
RTCScene peer_deforming_mesh(RTCDevice device, const mesh *it);
void peer_refit(RTCScene scene);

/* 1920 by 1080, from `eye` towards the origin. There is one camera at a time. */
upk_view camera_view(upk_vec3 eye, float degrees);

/* The same with a target, and with its own planes. Embree is given the world about `origin`. */
upk_view camera_view_at(upk_vec3 origin, upk_vec3 eye, upk_vec3 target, float degrees,
                        float near_plane, float far_plane);

struct RTCRayHit peer_ray(upk_vec2 at);
void peer_cast(RTCScene scene, struct RTCRayHit *cast);
bool peer_is_occluded(RTCScene scene, struct RTCRay *ray);

/* What a program would do for Embree: the ray of a pixel of that camera, and its first hit. */
struct RTCRayHit peer_pick(RTCScene scene, upk_vec2 at);

#endif
