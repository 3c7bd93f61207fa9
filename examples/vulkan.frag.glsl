#version 450
#extension GL_GOOGLE_include_directive : require
#include "underpick/underpick.glsl"

layout(location = 0) flat in uint id;

layout(push_constant) uniform pass
{
    ivec2 offset;
};

void main()
{
    // A screen-door fade, with its holes on the pixels where the frame has them.
    ivec2 pixel = ivec2(gl_FragCoord.xy) + offset;
    upk_write((pixel.x + pixel.y) % 2 == 0 ? uvec2(id, 0u) : UPK_NONE);
}
