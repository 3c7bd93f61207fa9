#include "model/influences.h"

#include <math.h>
#include <stdlib.h>

/* An exporter that finds the last weight by subtraction can leave it a trace below 0. */
#define LEAST_WEIGHT (-1e-4F)

float influence_weight(float given, warning_list *warnings)
{
    if (given < LEAST_WEIGHT || !isfinite(given))
        warning_add(warnings, "bone weights that are negative or not finite count as 0");
    return given > 0 && isfinite(given) ? given : 0;
}

/* Counts each vertex's influences, and writes them too if the table has its arrays. */
static void visit_weights(influence_table *table, const struct aiMesh *mesh, warning_list *warnings)
{
    uint32_t *counts = allocate(mesh->mNumVertices, sizeof *counts);
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        for (unsigned w = 0; bone->mWeights && w < bone->mNumWeights; w++) {
            size_t vertex = bone->mWeights[w].mVertexId;
            float weight = influence_weight(bone->mWeights[w].mWeight, warnings);
            if (vertex >= mesh->mNumVertices || weight == 0)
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
}

bool influences_gather(influence_table *table, const struct aiMesh *mesh, warning_list *warnings,
                       failure *why)
{
    *table = (influence_table){.width = 1};
    if (mesh->mNumBones > UINT16_MAX)
        return FAIL(why, BAD_FILE, "a mesh has more than %d bones", UINT16_MAX);
    visit_weights(table, mesh, warnings);
    size_t entries = (size_t)mesh->mNumVertices * table->width;
    table->joints = allocate(entries, sizeof *table->joints);
    table->weights = allocate(entries, sizeof *table->weights);
    for (size_t first = 0; first < entries; first += table->width) {
        table->joints[first] = (uint16_t)mesh->mNumBones;
        table->weights[first] = 1;
    }
    visit_weights(table, mesh, warnings);
    return true;
}

void influences_clear(influence_table *table)
{
    free(table->joints);
    free(table->weights);
}
