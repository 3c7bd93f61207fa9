/* What a call returns. Each cause has a status and a sentence of its own. */
#ifndef UPK_STATUS_H
#define UPK_STATUS_H

#include <underpick/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each group starts at a round number and grows at its end, so no value ever changes. */
typedef enum upk_status {
    UPK_OK = 0,

    /* No answer, but nothing is wrong. */
    UPK_NOT_YET = 1,
    UPK_IDLE,
    UPK_OUTSIDE,
    UPK_DRAW_AGAIN,

    /* Any call. */
    UPK_NO_MEMORY = 100,
    UPK_NULL_ARGUMENT,
    UPK_BAD_ENUM,
    UPK_BAD_STRIDE,
    UPK_UNSUPPORTED,

    /* Queries. */
    UPK_BAD_COORDINATE = 200,
    UPK_BAD_RADIUS,
    UPK_BAD_LASSO,
    UPK_BAD_RAY,
    UPK_WRONG_SHAPE,
    UPK_BAD_SNAPS,
    UPK_BAD_CREASE,
    UPK_NO_ELEMENTS,
    UPK_NO_PRIMITIVES,

    /* Views. */
    UPK_BAD_VIEW_SIZE = 300,
    UPK_BAD_ZOOM,
    UPK_BAD_MATRIX,
    UPK_SINGULAR_MATRIX,
    UPK_NO_CAMERA,
    UPK_NO_CLIP,
    UPK_WRONG_CLIP,
    UPK_WRONG_REVERSED_Z,
    UPK_TRANSPOSED_VIEW,
    UPK_BAD_LOGICAL_SIZE,
    UPK_BAD_AXIS,

    /* Patches and queues. */
    UPK_BAD_PATCH = 400,
    UPK_BAD_RING,
    UPK_BUSY,
    UPK_UNKNOWN_TICKET,
    UPK_NOT_DRAWN,
    UPK_RESIZED,
    UPK_NO_FILTERS,
    UPK_NO_ROLES,
    UPK_BEHIND_RAY,

    /* GPU back ends. */
    UPK_CONTEXT_LOST = 500,
    UPK_NO_CONTEXT,
    UPK_OLD_DRIVER,
    UPK_NO_STORAGE,
    UPK_BAD_BINDING,
    UPK_NO_TARGET,
    UPK_SHADER_FAILED,
    UPK_WRONG_METHOD,
    UPK_BAD_SOURCE,
    UPK_SOURCE_FORMAT,
    UPK_SOURCE_SIZE,
    UPK_SOURCE_MULTISAMPLED,
    UPK_TOO_MANY_FRAGMENTS,
    UPK_NO_PASS,
    UPK_TOO_MANY_IDS,
    UPK_UNKNOWN_COLOR,
    UPK_PASS_DISTURBED,

    /* The Vulkan back end. */
    UPK_OLD_VULKAN = 550,
    UPK_BAD_IMAGE,
    UPK_SOURCE_DEPTH,
    UPK_UPSIDE_DOWN,
    UPK_NO_FLIP,
    UPK_FINISHED_FRAME,
    UPK_NOT_RUN,
    UPK_NOT_STORED,

    /* The WebGPU back end. */
    UPK_NO_FUNCTION = 570,
    UPK_SOURCE_USAGE,
    UPK_MAP_FAILED, /* SDL3's too */

    /* The SDL3 back end. */
    UPK_BAD_TEXTURE = 590,
    UPK_UNREADABLE_DEPTH,
    UPK_NOT_CROPPED,

    /* What a self-test finds. */
    UPK_NOTHING_DRAWN = 600,
    UPK_WRONG_CLEAR,
    UPK_FLIPPED_Y,
    UPK_TOO_FEW_BITS,
    UPK_BLENDED,
    UPK_WRONG_ID,
    UPK_WRONG_DEPTH,
    UPK_WRONG_PRIMITIVE,

    /* Masks and sprites. */
    UPK_BAD_MASK_SIZE = 700,
    UPK_BAD_ATLAS_FRAME,
    UPK_BAD_TRIM,
    UPK_BAD_CUTOFF,
    UPK_BAD_PALETTE,
    UPK_BAD_KEY,
    UPK_TOO_MANY_MASKS,
    UPK_UNKNOWN_MASK,
    UPK_NO_ROOM_FOR_BLOB,
    UPK_NOT_A_BLOB,
    UPK_TRUNCATED_BLOB,
    UPK_DAMAGED_BLOB,
    UPK_NEWER_BLOB,
    UPK_BAD_SPRITE_RECT,
    UPK_BAD_SPRITE_TRANSFORM,
    UPK_BAD_POLYGON,
    UPK_TOO_MANY_SPRITES,
    UPK_BOUNDS_TOO_SMALL,

    /* Grids. */
    UPK_BAD_CELL_SIZE = 900,
    UPK_BAD_HEXAGON,
    UPK_BAD_CELLS,
    UPK_UNKNOWN_CELL,
    UPK_UNKNOWN_CORNER,
    UPK_BAD_OCCUPANT,
    UPK_BAD_OCCUPANT_SIZE,
    UPK_UNKNOWN_OCCUPANT,

    /* Scenes. */
    UPK_STALE_HANDLE = 1000,
    UPK_NOT_COMMITTED,
    UPK_IN_USE,
    UPK_BAD_VERTEX,
    UPK_BAD_INDEX,
    UPK_BAD_INDEX_COUNT,
    UPK_BAD_SIZE,
    UPK_BAD_CUT_OUT,
    UPK_NOT_A_MESH,
    UPK_BAD_TRANSFORM,
    UPK_NOT_AFFINE,
    UPK_BAD_CLIP_PLANES,
    UPK_TOO_MANY_VERTICES,
    UPK_BAD_SKIN,
    UPK_BAD_JOINT,
    UPK_BAD_WEIGHT,
    UPK_BAD_POSE,
    UPK_BAD_HEIGHTFIELD,
    UPK_BAD_HEIGHT,
    UPK_BAD_ARRAY,

    /* Pointers. */
    UPK_BAD_CURSOR = 1100,
    UPK_NO_QUESTION,
    UPK_NO_ANSWER,
    UPK_BAD_CLICK_LIMIT
} upk_status;

/* One sentence that names the cause, in static storage. Never NULL. */
UPK_API const char *upk_status_text(upk_status status);

#ifdef __cplusplus
}
#endif

#endif
