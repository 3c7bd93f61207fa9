/* Decides which of two hits on one ray is in front, including ties. */
#ifndef UPK_SCENE_CONTEST_H
#define UPK_SCENE_CONTEST_H

#include "scene/search.h"

/* A rank is a upk_dimension plus these flags. The lower rank wins a tie, and an instance that is on
 * top wins at any depth. */
enum {
    UPK_RANK_NO_DECAL = 4,
    UPK_RANK_NOT_ON_TOP = 8
};

static inline int upk_rank_of(const upk_scene *scene, uint32_t slot)
{
    upk_stacking stacking = (upk_stacking)scene->instances.at[slot].stacking;
    return (int)upk_shape_of(scene, slot)->kind->dimension +
           (stacking == UPK_STACKING_DECAL ? 0 : UPK_RANK_NO_DECAL) +
           (stacking == UPK_STACKING_ON_TOP ? 0 : UPK_RANK_NOT_ON_TOP);
}

static inline upk_dimension upk_dimension_of_rank(int rank)
{
    return (upk_dimension)(rank % UPK_RANK_NO_DECAL);
}

static inline bool upk_ranks_share_level(int a, int b)
{
    return a / UPK_RANK_NOT_ON_TOP == b / UPK_RANK_NOT_ON_TOP;
}

typedef struct upk_contender {
    double t, slack;
    uint32_t slot, primitive;
} upk_contender;

/* How far to keep searching behind a hit for something that ties with it. An object with a much
 * greater rounding error is also much larger, so its box starts well before this limit. */
static inline double upk_tie_limit(double t, double slack)
{
    return t + 3 * slack + 0x1p-43 * fabs(t);
}

static inline bool upk_beats(const upk_search *search, upk_contender a, upk_contender b)
{
    const upk_scene *scene = search->scene;
    if (a.slot != b.slot) {
        int rank = upk_rank_of(scene, a.slot), other_rank = upk_rank_of(scene, b.slot);
        bool tie = upk_depths_tie(a.t, b.t, a.slack + b.slack);
        if (rank != other_rank && (tie || !upk_ranks_share_level(rank, other_rank)))
            return rank < other_rank;
        /* Compare the ids after roles, so that a blocker loses to something pickable. */
        upk_id id = tie ? upk_search_role(search, a.slot) : 0,
               other_id = tie ? upk_search_role(search, b.slot) : 0;
        if (id != other_id)
            return id < other_id;
    }
    return a.t != b.t ? a.t < b.t : a.slot != b.slot ? a.slot < b.slot : a.primitive < b.primitive;
}

#endif
