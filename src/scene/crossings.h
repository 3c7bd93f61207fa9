#ifndef UPK_SCENE_CROSSINGS_H
#define UPK_SCENE_CROSSINGS_H

#include "scene/search.h"

/* Once a ray's or a point's pick has ended: lists where it crosses the things that are hits. */
upk_status upk_add_crossings(const upk_search *search);

#endif
