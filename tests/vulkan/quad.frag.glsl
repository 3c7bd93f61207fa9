#version 450
#extension GL_GOOGLE_include_directive : require

layout(location = 0) flat in uvec2 id;
layout(location = 1) in vec2 cut_and_distance;
layout(location = 2) flat in vec3 stripes; // the pass's offset, and whether there are any

#ifdef SMALL_PASS
#include "underpick/underpick.glsl"
#else
layout(location = 0) out uvec4 out_id;
#ifdef UPK_PRIMITIVES
#define PRIMITIVE gl_PrimitiveID
#else
#define PRIMITIVE 0u
#endif
#endif

void main()
{
    uvec2 shown = cut_and_distance.x > 0.0 ? uvec2(0u) : id;
#ifdef LOGARITHMIC
    float depth = log(cut_and_distance.y) / log(1e6);
    gl_FragDepth = depth;
#endif

#if !defined(SMALL_PASS)
    if (shown == uvec2(0u))
        discard;
    out_id = uvec4(shown, PRIMITIVE, 0u);
#elif defined(LOGARITHMIC)
    upk_write(shown, depth);
#else
    upk_write(shown);
#endif
    if (stripes.z * mod(dot(gl_FragCoord.xy + stripes.xy, vec2(1.0, 2.0)), 5.0) > 3.0)
        discard;
}
