#version 450
#extension GL_GOOGLE_include_directive : require
#include "underpick/underpick.glsl"

layout(push_constant) uniform part
{
    layout(offset = 64) uvec2 id;
    uint first_primitive;
    float cutoff; // 0 if nothing is cut out
};

layout(binding = 0) uniform sampler2D alphas;

layout(location = 0) in vec3 cutout; // u, v and alpha

void main()
{
    // An alpha equal to the cutoff is kept, though interpolation may leave it a trace below.
    bool cut = cutoff > 0.0 && cutout.z * textureLod(alphas, cutout.xy, 0.0).r < cutoff * 0.999999;
    upk_first_primitive = first_primitive;
    upk_write(cut ? UPK_NONE : id);
}
