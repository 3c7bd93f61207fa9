/* From Assimp's scene to a model. */
#include "model/import.h"

#include "model/cutout.h"
#include "model/deform.h"

#include <assimp/cimport.h>
#include <stdlib.h>

/* What one of Assimp's meshes became: a mesh for each kind of primitive in it. */
typedef struct converted {
    bool done;
    size_t first, count;
    upk_vec3 origin; /* what their positions are measured from */
} converted;

typedef struct importer {
    tool_model *model;
    const struct aiScene *scene;
    scene_pose pose;
    cutout_reader cutouts;
    converted *converted;
} importer;

static bool copy_indices(model_mesh *mesh, const struct aiMesh *from, failure *why)
{
    uint32_t *to = mesh->indices = allocate(mesh->primitive_count, mesh->corners * sizeof *to);
    for (unsigned f = 0; f < from->mNumFaces; f++) {
        const struct aiFace *face = &from->mFaces[f];
        for (unsigned c = 0; face->mNumIndices == mesh->corners && c < mesh->corners; c++)
            if ((*to++ = face->mIndices[c]) >= mesh->vertex_count)
                return FAIL(why, BAD_FILE, "a face uses vertex %u of a mesh that has %u",
                            face->mIndices[c], from->mNumVertices);
    }
    return true;
}

static void copy_positions(model_mesh *mesh, const upk_vec3 *vertices, upk_vec3 origin)
{
    mesh->positions = allocate(mesh->vertex_count, sizeof(float[3]));
    mesh->bounds = bounds_none();
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float *to = &mesh->positions[3 * i];
        vec3_narrow(vec3_sub(vertices[i], origin), to);
        bounds_add(&mesh->bounds, (upk_vec3){to[0], to[1], to[2]});
    }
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
                     const upk_vec3 *vertices, upk_vec3 origin, failure *why)
{
    uint32_t count = 0;
    for (unsigned f = 0; f < from->mNumFaces; f++)
        count += from->mFaces[f].mNumIndices == corners;
    /* Assimp gives a point cloud no faces. */
    bool cloud = corners == 1 && !from->mNumFaces && from->mPrimitiveTypes == aiPrimitiveType_POINT;
    if (!count && !cloud)
        return true;

    tool_model *model = self->model;
    model->meshes = grow(model->meshes, model->mesh_count, sizeof *model->meshes);
    model_mesh *mesh = &model->meshes[model->mesh_count++];
    *mesh = (model_mesh){corners, from->mNumVertices, cloud ? from->mNumVertices : count};
    copy_positions(mesh, vertices, origin);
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
    *made = (converted){true, self->model->mesh_count};
    if (!from->mVertices || !from->mNumVertices)
        return true;
    upk_vec3 *vertices = allocate(from->mNumVertices, sizeof *vertices);
    bool sound = deform_vertices(&self->pose, from, owner, vertices, why);
    if (!sound && *owner->name)
        failure_locate(why, owner->name);
    made->origin = origin_near(vertices, from->mNumVertices);
    for (uint32_t corners = 3; sound && corners; corners--)
        sound = add_mesh(self, from, corners, vertices, made->origin, why);
    free(vertices);
    made->count = self->model->mesh_count - made->first;
    return sound;
}

static bool add_object(importer *self, const posed_node *owner, failure *why)
{
    tool_model *model = self->model;
    model->names = grow(model->names, model->object_count, sizeof *model->names);
    model->names[model->object_count++] = copy_text(owner->name);
    model_part part = {.id = model->object_count};

    for (unsigned m = 0; m < owner->node->mNumMeshes; m++) {
        unsigned index = owner->node->mMeshes[m];
        if (index >= self->scene->mNumMeshes)
            return FAIL(why, BAD_FILE, "a node uses mesh %u, which is not there", index);
        const struct aiMesh *from = self->scene->mMeshes[index];
        converted *made = &self->converted[index];
        if ((!made->done || from->mNumBones) && !convert(self, from, owner, made, why))
            return false;
        part.to_world = matrix_product(from->mNumBones ? matrix_identity() : owner->to_world,
                                       matrix_translation(made->origin));
        for (part.mesh = made->first; part.mesh < made->first + made->count; part.mesh++) {
            model->parts = grow(model->parts, model->part_count, sizeof part);
            model->parts[model->part_count++] = part;
            part.first_primitive += model->meshes[part.mesh].primitive_count;
            part.first_vertex += model->meshes[part.mesh].vertex_count;
            bounds_add_box(&model->bounds, model->meshes[part.mesh].bounds, &part.to_world);
        }
    }
    return true;
}

static bool check_bounds(bounds box, failure *why)
{
    if (bounds_empty(box))
        return FAIL(why, BAD_FILE, "it holds no triangles, lines or points to pick");
    return fmax(vec3_length(box.least), vec3_length(box.most)) <= MODEL_MAX_REACH ||
           FAIL(why, BAD_FILE, "it reaches beyond %g, so it is probably damaged", MODEL_MAX_REACH);
}

static bool build(tool_model *model, const model_source *source, const struct aiScene *scene,
                  const struct aiScene *names, const gltf_file *gltf, failure *why)
{
    importer self = {model, scene, .cutouts = {model, source, scene},
                     .converted = allocate(scene->mNumMeshes, sizeof(converted))};
    model->bounds = bounds_none();
    bool sound = pose_nodes(&self.pose, scene->mRootNode, names->mRootNode, gltf, why);
    for (size_t i = 0; sound && i < self.pose.count; i++)
        if (self.pose.nodes[i].node->mNumMeshes)
            sound = add_object(&self, &self.pose.nodes[i], why);
    pose_clear(&self.pose);
    cutout_reader_clear(&self.cutouts);
    free(self.converted);
    return sound && check_bounds(model->bounds, why);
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

    model_source source = {path, hook};
    gltf_file gltf;
    bool imported = gltf_rewrite(&gltf, &source, why) && import(model, &source, &gltf, why);
    gltf_clear(&gltf);
    return imported;
}
