#ifndef UPK_SCENE_CROSSINGS_H
#define UPK_SCENE_CROSSINGS_H

#include "scene/search.h"

/* After a ray or point pick has ended, lists where the ray crosses the objects that were hit. */
upk_status upk_add_crossings(const upk_search *search);

#endif
