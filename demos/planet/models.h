/* The things that stand on the planet. A model's y is up, and it stands at the origin. */
#ifndef PLANET_MODELS_H
#define PLANET_MODELS_H

#include "mesh.h"

typedef enum model_kind {
    MODEL_HOUSE,
    MODEL_FLATS,
    MODEL_TOWER,
    MODEL_FACTORY,
    MODEL_DOME,
    MODEL_PINE,
    MODEL_GROUND, /* its instances are the terrain's tiles */
    MODEL_COUNT,
    MODEL_BUILDINGS = MODEL_PINE /* how many kinds can be built */
} model_kind;

enum {
    MODEL_PAINTS = 4
};

typedef struct model_info {
    const char *name;
    float height, radius; /* of an upright cylinder that holds all that is above ground */
    uint32_t paints[MODEL_PAINTS];
} model_info;

extern const model_info model_infos[MODEL_COUNT];

/* How far walls reach below the origin, so that nothing floats on a slope. */
#define MODEL_FOOTING 0.35F

mesh_range model_build(mesh_data *mesh, model_kind model);

#endif
