#version 450
#extension GL_GOOGLE_include_directive : require

layout(location = 0) flat in uvec2 id;

#ifdef SMALL_PASS
#include "underpick/underpick.glsl"

void main()
{
    upk_write(id);
}
#else
layout(location = 0) out uvec4 out_id;

void main()
{
    if (id == uvec2(0u))
        discard;
    out_id = uvec4(id, gl_PrimitiveID, 0u);
}
#endif
