/* The structs that the manual says never grow. */
#include <underpick/underpick.h>

#define SIZE(type, bytes) _Static_assert(sizeof(type) == (bytes), #type)

SIZE(upk_vec2, 16);
SIZE(upk_vec3, 24);
SIZE(upk_ivec2, 8);
SIZE(upk_rect, 16);
SIZE(upk_irect, 16);
SIZE(upk_ray, 56);
SIZE(upk_frustum, 96);
SIZE(upk_clip_plane, 48);
SIZE(upk_slope, 12);
SIZE(upk_fragment, 32);
SIZE(upk_pixel_plane, 3 * sizeof(void *));
SIZE(upk_allocator, 3 * sizeof(void *));

int main(void)
{
    return upk_version() != UPK_VERSION || UPK_VERSION < 1001000;
}
