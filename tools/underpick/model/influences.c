#include "model/influences.h"

#include <math.h>
#include <stdlib.h>

/* An exporter that finds the last weight by subtraction can leave it a trace below 0. */
#define LEAST_WEIGHT (-1e-4F)

bool influence_is_sound(size_t vertex, float weight, failure *why)
{
    return (weight >= LEAST_WEIGHT && isfinite(weight)) ||
           FAIL(why, BAD_FILE,
                "vertex %zu has a bone weight of %g, which is negative or not finite", vertex,
                weight);
}

/* Counts each vertex's influences, and writes them too if the table has its arrays. */
static bool visit_weights(influence_table *table, const struct aiMesh *mesh, failure *why)
{
    uint32_t *counts = allocate(mesh->mNumVertices, sizeof *counts);
    bool sound = true;
    for (unsigned b = 0; sound && b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        for (unsigned w = 0; sound && bone->mWeights && w < bone->mNumWeights; w++) {
            size_t vertex = bone->mWeights[w].mVertexId;
            float weight = bone->mWeights[w].mWeight;
            if (vertex >= mesh->mNumVertices)
                continue;
            sound = influence_is_sound(vertex, weight, why);
            if (!sound || weight <= 0)
                continue;
            if (table->weights) {
                size_t entry = vertex * table->width + counts[vertex]++;
                table->joints[entry] = (uint16_t)b;
                table->weights[entry] = weight;
            } else if (++counts[vertex] > table->width) {
                table->width = counts[vertex];
            }
        }
    }
    free(counts);
    return sound;
}

bool influences_gather(influence_table *table, const struct aiMesh *mesh, failure *why)
{
    *table = (influence_table){.width = 1};
    if (mesh->mNumBones > UINT16_MAX)
        return FAIL(why, BAD_FILE, "a mesh has more than %d bones", UINT16_MAX);
    if (!visit_weights(table, mesh, why))
        return false;
    size_t entries = (size_t)mesh->mNumVertices * table->width;
    table->joints = allocate(entries, sizeof *table->joints);
    table->weights = allocate(entries, sizeof *table->weights);
    for (size_t first = 0; first < entries; first += table->width) {
        table->joints[first] = (uint16_t)mesh->mNumBones;
        table->weights[first] = 1;
    }
    return visit_weights(table, mesh, why);
}

void influences_clear(influence_table *table)
{
    free(table->joints);
    free(table->weights);
}
