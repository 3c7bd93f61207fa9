#version 450
#extension GL_GOOGLE_include_directive : require
#define UPK_STORAGE_SET 0
#include "underpick/underpick.glsl"

layout(location = 0) flat in uvec2 id;

void main()
{
    upk_write(id);
}
