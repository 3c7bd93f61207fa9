#version 450
#extension GL_GOOGLE_include_directive : require
#include "underpick/underpick.glsl"

layout(location = 0) flat in uint id;

void main()
{
    upk_write(uvec2(id, 0u));
}
