#include "bench/meshes.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <cglm/cglm.h>
#include <string.h>

/* With one vertex more, since Embree reads past the last. */
mesh mesh_allocate(size_t vertices, size_t triangles)
{
    return (mesh){must_allocate(vertices + 1, 3 * sizeof(float)),
                  must_allocate(triangles, 3 * sizeof(uint32_t))};
}

mesh mesh_ball(uint32_t triangles)
{
    uint32_t rows = (uint32_t)lround(sqrt(triangles / 4.0)), columns = 2 * rows;
    mesh it = mesh_allocate((size_t)(rows + 1) * columns, (size_t)2 * rows * columns);
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            float down = GLM_PIf * ((float)row + 0.5F) / (float)(rows + 1),
                  round = 2 * GLM_PIf * (float)column / (float)columns;
            float radius = 0.95F + 0.05F * sinf(14 * down) * sinf(11 * round) * sinf(down);
            uint32_t here = it.vertex_count++, next = row * columns + (column + 1) % columns;
            glm_vec3_scale((vec3){sinf(down) * cosf(round), cosf(down), sinf(down) * sinf(round)},
                           radius, it.positions[here]);
            if (row == rows)
                continue;
            const uint32_t quad[6] = {here, next,           here + columns,
                                      next, next + columns, here + columns};
            memcpy(it.triangles + it.triangle_count, quad, sizeof quad);
            it.triangle_count += 2;
        }
    }
    return it;
}

mesh mesh_load(const char *path)
{
    const struct aiScene *file =
        aiImportFile(path, aiProcess_Triangulate | aiProcess_PreTransformVertices);
    require(file, "the model could not be read; it is in Debian's assimp-testmodels");
    size_t vertices = 0, triangles = 0;
    for (unsigned i = 0; i < file->mNumMeshes; i++) {
        vertices += file->mMeshes[i]->mNumVertices;
        triangles += file->mMeshes[i]->mNumFaces;
    }
    mesh it = mesh_allocate(vertices, triangles);
    for (unsigned i = 0; i < file->mNumMeshes; i++) {
        const struct aiMesh *part = file->mMeshes[i];
        for (unsigned face = 0; face < part->mNumFaces; face++, it.triangle_count++)
            for (unsigned corner = 0; corner < 3; corner++)
                it.triangles[it.triangle_count][corner] =
                    it.vertex_count +
                    part->mFaces[face].mIndices[corner % part->mFaces[face].mNumIndices];
        memcpy(it.positions + it.vertex_count, part->mVertices,
               part->mNumVertices * sizeof *it.positions);
        it.vertex_count += part->mNumVertices;
    }
    aiReleaseImport(file);

    vec3 box[2], centre;
    glm_aabb_invalidate(box);
    for (uint32_t i = 0; i < it.vertex_count; i++) {
        glm_vec3_minv(box[0], it.positions[i], box[0]);
        glm_vec3_maxv(box[1], it.positions[i], box[1]);
    }
    glm_aabb_center(box, centre);
    for (uint32_t i = 0; i < it.vertex_count; i++) {
        glm_vec3_sub(it.positions[i], centre, it.positions[i]);
        glm_vec3_divs(it.positions[i], glm_aabb_radius(box), it.positions[i]);
    }
    return it;
}

void mesh_shuffle(mesh *it)
{
    uint64_t seed = 1;
    for (uint32_t i = 1; i < it->triangle_count; i++) {
        uint32_t held[3], *other = it->triangles[random_below(&seed, (int)i)];
        memcpy(held, other, sizeof held);
        memcpy(other, it->triangles[i], sizeof held);
        memcpy(it->triangles[i], held, sizeof held);
    }
}

upk_geometry_desc mesh_desc(const mesh *it)
{
    return (upk_geometry_desc){.positions = it->positions[0],
                               .vertex_count = it->vertex_count,
                               .indices = it->triangles[0],
                               .index_count = (size_t)3 * it->triangle_count};
}

upk_geometry mesh_add(upk_scene *scene, const mesh *it)
{
    upk_geometry geometry;
    upk_geometry_desc desc = mesh_desc(it);
    require_ok(upk_scene_add_geometry(scene, &desc, &geometry));
    return geometry;
}

static bool count_bytes(void *user, ssize_t bytes, bool after)
{
    (void)after;
    meter *counts = user;
    counts->bytes += (size_t)bytes;
    counts->peak = counts->bytes > counts->peak ? counts->bytes : counts->peak;
    return true;
}

RTCDevice peer_device(meter *counts)
{
    RTCDevice device = rtcNewDevice("threads=1");
    require(device, "Embree did not start");
    if (counts)
        rtcSetDeviceMemoryMonitorFunction(device, count_bytes, counts);
    return device;
}

static RTCScene build_peer(RTCDevice device, const mesh *it, enum RTCBuildQuality quality,
                           enum RTCSceneFlags flags)
{
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, flags);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               it->positions, 0, 12, it->vertex_count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, it->triangles,
                               0, 12, it->triangle_count);
    rtcSetGeometryBuildQuality(geometry, quality);
    rtcSetSceneBuildQuality(scene,
                            quality == RTC_BUILD_QUALITY_REFIT ? RTC_BUILD_QUALITY_LOW : quality);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    return scene;
}

RTCScene peer_mesh(RTCDevice device, const mesh *it, enum RTCBuildQuality quality)
{
    return build_peer(device, it, quality, RTC_SCENE_FLAG_NONE);
}

RTCScene peer_compact_mesh(RTCDevice device, const mesh *it)
{
    return build_peer(device, it, RTC_BUILD_QUALITY_MEDIUM, RTC_SCENE_FLAG_COMPACT);
}

RTCScene peer_deforming_mesh(RTCDevice device, const mesh *it)
{
    return build_peer(device, it, RTC_BUILD_QUALITY_REFIT, RTC_SCENE_FLAG_DYNAMIC);
}

void peer_refit(RTCScene scene)
{
    RTCGeometry geometry = rtcGetGeometry(scene, 0);
    rtcUpdateGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0);
    rtcCommitGeometry(geometry);
    rtcCommitScene(scene);
}

static struct {
    mat4 to_eye, projection;
    vec3 eye;
    float per_pixel;
} camera;

upk_view camera_view_at(upk_vec3 origin, upk_vec3 eye, upk_vec3 target, float degrees,
                        float near_plane, float far_plane)
{
    glm_vec3_copy((vec3){(float)eye.x, (float)eye.y, (float)eye.z}, camera.eye);
    glm_lookat(camera.eye, (vec3){(float)target.x, (float)target.y, (float)target.z}, GLM_YUP,
               camera.to_eye);
    glm_perspective(glm_rad(degrees), 1920.0F / 1080, near_plane, far_plane, camera.projection);
    camera.per_pixel = tanf(glm_rad(degrees) / 2) / 540;
    return (upk_view){1920,
                      1080,
                      .view_matrix = camera.to_eye[0],
                      camera.projection[0],
                      UPK_CLIP_GL,
                      .origin = origin};
}

upk_view camera_view(upk_vec3 eye, float degrees)
{
    float distance = glm_vec3_norm((vec3){(float)eye.x, (float)eye.y, (float)eye.z});
    return camera_view_at((upk_vec3){0}, eye, (upk_vec3){0}, degrees, distance / 100,
                          distance * 10);
}

struct RTCRayHit peer_ray(upk_vec2 at)
{
    vec3 seen = {((float)at.x - 960) * camera.per_pixel, (540 - (float)at.y) * camera.per_pixel,
                 -1};
    return (struct RTCRayHit){
        {camera.eye[0], camera.eye[1], camera.eye[2], 0, glm_vec3_dot(camera.to_eye[0], seen),
         glm_vec3_dot(camera.to_eye[1], seen), glm_vec3_dot(camera.to_eye[2], seen), 0, INFINITY,
         ~0U},
        {.geomID = RTC_INVALID_GEOMETRY_ID, .instID = {RTC_INVALID_GEOMETRY_ID}}};
}

void peer_cast(RTCScene scene, struct RTCRayHit *cast)
{
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene, cast, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, cast);
#endif
}

bool peer_is_occluded(RTCScene scene, struct RTCRay *ray)
{
#if RTC_VERSION_MAJOR >= 4
    rtcOccluded1(scene, ray, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(scene, &context, ray);
#endif
    return ray->tfar < 0;
}

struct RTCRayHit peer_pick(RTCScene scene, upk_vec2 at)
{
    struct RTCRayHit cast = peer_ray(at);
    peer_cast(scene, &cast);
    return cast;
}
