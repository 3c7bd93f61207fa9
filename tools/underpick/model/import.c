/* Chooses the reader of a file, and makes a model of Assimp's scene. */
#include "model/import.h"

#include "formats.h"
#include "model/build.h"
#include "model/cutout.h"
#include "model/deform.h"
#include "model/obj.h"
#include "model/three_mf.h"

#include <assimp/cimport.h>
#include <stdlib.h>

/* From here out, a float is coarser than a fiftieth. */
#define COARSE 262144

/* What one of Assimp's meshes became. */
typedef struct converted {
    bool done;
    model_shape shape;
} converted;

typedef struct importer {
    tool_model *model;
    const struct aiScene *scene;
    upk_vec3 origin; /* of its vertices */
    scene_pose pose;
    cutout_reader cutouts;
    converted *converted;
} importer;

static bool copy_indices(model_mesh *mesh, const struct aiMesh *from, failure *why)
{
    uint32_t *to = mesh->indices;
    for (unsigned f = 0; f < from->mNumFaces; f++) {
        const struct aiFace *face = &from->mFaces[f];
        for (unsigned c = 0; face->mNumIndices == mesh->corners && c < mesh->corners; c++)
            if ((*to++ = face->mIndices[c]) >= mesh->vertex_count)
                return FAIL(why, BAD_FILE, "a face uses vertex %u of a mesh that has %u",
                            face->mIndices[c], from->mNumVertices);
    }
    return true;
}

/* Assimp turns glTF's v over. */
static void copy_uvs(model_mesh *mesh, const struct aiVector3D *uvs, bool turned)
{
    mesh->uvs = allocate(mesh->vertex_count, sizeof(float[2]));
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        mesh->uvs[2 * i] = uvs[i].x;
        mesh->uvs[2 * i + 1] = turned ? 1 - uvs[i].y : uvs[i].y;
    }
}

static bool add_mesh(importer *self, const struct aiMesh *from, uint32_t corners,
                     const upk_vec3 *vertices, model_shape *shape, failure *why)
{
    uint32_t count = 0;
    for (unsigned f = 0; f < from->mNumFaces; f++)
        count += from->mFaces[f].mNumIndices == corners;
    /* Assimp gives a point cloud no faces. */
    bool cloud = corners == 1 && !from->mNumFaces && from->mPrimitiveTypes == aiPrimitiveType_POINT;
    if (!count && !cloud)
        return true;

    model_mesh counts = {corners, from->mNumVertices, cloud ? from->mNumVertices : count};
    model_mesh *mesh = build_mesh(self->model, shape, vertices, counts);
    if (from->mTextureCoords[0])
        copy_uvs(mesh, from->mTextureCoords[0], self->pose.gltf->root != NULL);
    if (!copy_indices(mesh, from, why))
        return false;
    for (uint32_t i = 0; cloud && i < mesh->primitive_count; i++)
        mesh->indices[i] = i;
    return cutout_read(&self->cutouts, from, &mesh->cutout, why);
}

static bool convert(importer *self, const struct aiMesh *from, const posed_node *owner,
                    converted *made, failure *why)
{
    *made = (converted){true};
    if (!from->mVertices || !from->mNumVertices)
        return true;
    upk_vec3 *vertices = allocate(from->mNumVertices, sizeof *vertices);
    bool sound = deform_vertices(&self->pose, from, owner, vertices, &self->model->warnings, why);
    if (!sound && *owner->name)
        failure_locate(why, owner->name);
    made->shape = build_shape(self->model, vertices, from->mNumVertices);
    for (uint32_t corners = 3; sound && corners; corners--)
        sound = add_mesh(self, from, corners, vertices, &made->shape, why);
    free(vertices);
    return sound;
}

/* Assimp rounds vertices and transforms to float. Only in glTF is nothing lost by that. */
static void check_precision(importer *self, model_shape shape, const matrix *to_world)
{
    if (self->pose.gltf->root || !shape.count)
        return;
    bounds box = bounds_none();
    matrix place = matrix_product(*to_world, matrix_translation(shape.origin));
    bounds_add_box(&box, self->model->meshes[shape.first].bounds, &place);
    if (vec3_length(bounds_centre(box)) > fmax(COARSE, 16 * bounds_radius(box)))
        warning_add(&self->model->warnings,
                    "it lies far from the origin, and is read as floats, which round its positions "
                    "there by more than 0.01");
}

/* A skin puts its vertices in the world, so the node itself does not move them. */
static bool add_instance(importer *self, const posed_node *owner, matrix within, uint32_t instance,
                         failure *why)
{
    for (unsigned m = 0; m < owner->node->mNumMeshes; m++) {
        unsigned index = owner->node->mMeshes[m];
        if (index >= self->scene->mNumMeshes)
            return FAIL(why, BAD_FILE, "a node uses mesh %u, which is not there", index);
        const struct aiMesh *from = self->scene->mMeshes[index];
        converted *made = &self->converted[index];
        if ((!made->done || (from->mNumBones && instance <= 1)) &&
            !convert(self, from, owner, made, why))
            return false;
        matrix to_world = from->mNumBones ? within : matrix_product(owner->to_world, within);
        model_shape shape = made->shape;
        check_precision(self, shape, &to_world);
        shape.origin = vec3_step(shape.origin, self->origin, 1);
        if (!build_parts(self->model, shape, to_world, instance, why))
            return false;
    }
    return true;
}

static bool add_object(importer *self, const posed_node *owner, failure *why)
{
    build_object(self->model, owner->name);
    if (owner->hidden)
        return true;
    const gltf_node *exact = gltf_find_node(self->pose.gltf, owner->node->mName.data);
    if (!exact || !exact->instances)
        return add_instance(self, owner, matrix_identity(), 0, why);
    for (uint32_t i = 0; i < exact->instance_count; i++)
        if (!add_instance(self, owner, exact->instances[i], i + 1, why))
            return false;
    return true;
}

static bool build(tool_model *model, const model_source *source, const struct aiScene *scene,
                  const struct aiScene *names, const gltf_file *gltf, failure *why)
{
    importer self = {model, scene, source->origin, .cutouts = {model, source, scene},
                     .converted = allocate(scene->mNumMeshes, sizeof(converted))};
    bool sound = pose_nodes(&self.pose, scene->mRootNode, names->mRootNode, gltf, why);
    for (size_t i = 0; sound && i < self.pose.count; i++)
        if (self.pose.nodes[i].node->mNumMeshes)
            sound = add_object(&self, &self.pose.nodes[i], why);
    pose_clear(&self.pose);
    cutout_reader_clear(&self.cutouts);
    free(self.converted);
    /* A scene that hides all that it has is sound, and every query misses. */
    if (gltf->root && model->object_count && !model->mesh_count)
        model->bounds = (bounds){0};
    return sound;
}

static bool has_bones(const struct aiScene *scene)
{
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mNumBones)
            return true;
    return false;
}

static bool import(tool_model *model, model_source *source, const gltf_file *gltf, failure *why)
{
    char *path = gltf->root ? path_beside(source->path, GLTF_REWRITTEN) : copy_text(source->path);
    const struct aiScene *names = source_import(source, path, true, why), *scene = names;
    /* Bones find their nodes by name, and only COLLADA's ids are sure to be unique. */
    if (names && has_bones(names) &&
        (path_has_extension(path, ".dae") || path_has_extension(path, ".zae")))
        scene = source_import(source, path, false, why);
    bool built = scene && build(model, source, scene, names, gltf, why);
    if (scene != names)
        aiReleaseImport(scene);
    aiReleaseImport(names);
    free(path);
    return built;
}

bool model_import(tool_model *model, const char *path, read_hook hook, failure *why)
{
    size_t size;
    FILE *file = path_open(path, &size, why);
    if (!file)
        return false;
    fclose(file);
    if (!size)
        return FAIL(why, BAD_FILE, "the file is empty");
    hook.opened(hook.user, size);

    model->bounds = bounds_none();
    file_format format = file_identify(path).format;
    if (format == FORMAT_OBJ)
        return obj_import(model, path, why) && build_finish(model, why);
    if (format == FORMAT_3MF)
        return three_mf_import(model, path, why) && build_finish(model, why);

    model_source source = {path, hook, &model->warnings};
    gltf_file gltf = {0};
    bool imported = (format != FORMAT_GLTF || gltf_rewrite(&gltf, &source, why)) &&
                    import(model, &source, &gltf, why);
    gltf_clear(&gltf);
    return imported && build_finish(model, why);
}
