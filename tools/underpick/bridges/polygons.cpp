#include "bridges/polygons.h"

#include <algorithm>
#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <numeric>

namespace
{

const char extension[] = "polygons";

// Assimp processes only scenes that an importer made.
class polygon_importer : public Assimp::BaseImporter
{
  public:
    explicit polygon_importer(const polygon_list *polygons) : list(polygons)
    {
    }

  private:
    const polygon_list *list;

    bool CanRead(const std::string & /*path*/, Assimp::IOSystem * /*files*/,
                 bool /*look*/) const override
    {
        return true;
    }

    const aiImporterDesc *GetInfo() const override
    {
        static const aiImporterDesc desc = {extension, "", "", "", 0, 0, 0, 0, 0, extension};
        return &desc;
    }

    void InternReadFile(const std::string & /*path*/, aiScene *scene,
                        Assimp::IOSystem * /*files*/) override
    {
        scene->mRootNode = new aiNode;
        scene->mMeshes = new aiMesh *[1];
        scene->mNumMeshes = 1;
        aiMesh *mesh = scene->mMeshes[0] = new aiMesh;
        mesh->mVertices = new aiVector3D[mesh->mNumVertices = unsigned(list->point_count)];
        for (size_t i = 0; i < list->point_count; i++)
            mesh->mVertices[i].Set(list->points[3 * i], list->points[3 * i + 1],
                                   list->points[3 * i + 2]);
        mesh->mFaces = new aiFace[mesh->mNumFaces = unsigned(list->count)];
        for (unsigned i = 0, first = 0; i < mesh->mNumFaces; first += list->sizes[i++]) {
            aiFace &face = mesh->mFaces[i];
            face.mIndices = new unsigned[face.mNumIndices = list->sizes[i]];
            std::iota(face.mIndices, face.mIndices + face.mNumIndices, first);
        }
    }
};

} // namespace

size_t polygons_cut(const polygon_list *polygons, uint32_t *triangles)
{
    Assimp::Importer importer;
    importer.RegisterLoader(new polygon_importer(polygons));
    const aiScene *scene =
        importer.ReadFileFromMemory(extension, sizeof extension, aiProcess_Triangulate, extension);
    if (scene == nullptr)
        return 0;
    const aiMesh *mesh = scene->mMeshes[0];
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        triangles = std::copy_n(mesh->mFaces[i].mIndices, 3, triangles);
    return mesh->mNumFaces;
}
