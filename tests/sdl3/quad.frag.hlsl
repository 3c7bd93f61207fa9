#include "underpick/underpick.hlsl"

struct varyings {
    nointerpolation uint2 id : TEXCOORD0;
    float2 cut_and_distance : TEXCOORD1;
    nointerpolation float3 stripes : TEXCOORD2; // the pass's offset, and whether there are any
    float w : TEXCOORD3;
    float4 position : SV_Position;
};

upk_output main(varyings it, uint primitive : SV_PrimitiveID
#ifdef LOGARITHMIC
                , out float depth : SV_Depth
#endif
)
{
    uint2 shown = it.cut_and_distance.x > 0.0 ? UPK_NONE : it.id;
#ifdef LOGARITHMIC
    depth = log(it.cut_and_distance.y) / log(1e6);
    upk_output result = upk_write_depth(shown, it.position, depth, primitive);
#else
    upk_output result = upk_write(shown, it.position, it.w, primitive);
#endif
    if (it.stripes.z * fmod(dot(it.position.xy + it.stripes.xy, float2(1.0, 2.0)), 5.0) > 3.0)
        discard;
    return result;
}
