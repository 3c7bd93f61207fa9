// The pixel shader's side of a small pass, in HLSL. It does not see through.
//
// An id is a uint2, low word first, as a upk_id lies in memory. It may come from a constant, or from
// a vertex or an instance through a `nointerpolation` input. Return what one of these gives:
//
//   upk_write(id, position, w)            `position` is SV_Position. `w` is the w that the vertex
//                                         shader gave it, passed on as an input of its own, because
//                                         SV_Position.w is w under some compilers and 1 / w under
//                                         others.
//   upk_write_depth(id, position, depth)  for a shader that sets SV_Depth to `depth`.
//
// Both take SV_PrimitiveID as a fourth argument, if hits are to have a primitive. UPK_NONE discards
// the pixel. For a cut-out, pass it rather than discard earlier, which leaves the normal undefined.
//
// Those, upk_output, upk_id_pair, UPK_NONE and UPK_BLOCKER are the API. Other names may change.
#ifndef UPK_HLSL
#define UPK_HLSL

#define UPK_NONE uint2(0u, 0u)
#define UPK_BLOCKER uint2(0xFFFFFFFFu, 0xFFFFFFFFu)

// The two halves of a upk_fragment.
struct upk_output {
    uint4 id : SV_Target0;
    uint4 slope : SV_Target1;
};

// Packs a pair as it does in C.
uint2 upk_id_pair(uint model, uint instance)
{
    return uint2(instance + 1u, instance == 0xFFFFFFFFu ? model + 1u : model);
}

upk_output upk_record(uint2 id, float2 place, float depth, uint primitive, float3 slope)
{
    if (all(id == UPK_NONE))
        discard;
    uint2 pixel = uint2(place);
    upk_output result;
    result.id = uint4(id, asuint(depth), primitive);
    result.slope = uint4(asuint(slope), pixel.y << 16 | pixel.x);
    return result;
}

upk_output upk_write_depth(uint2 id, float4 position, float depth, uint primitive = 0xFFFFFFFFu)
{
    return upk_record(id, position.xy, depth, primitive, float3(0.0, ddx(depth), ddy(depth)));
}

upk_output upk_write(uint2 id, float4 position, float w, uint primitive = 0xFFFFFFFFu)
{
    // Both 1 / w and depth are linear across a triangle on screen, so their slopes give its plane
    // exactly. Under an orthographic camera w is 1 throughout, and only depth has anything to tell.
    float inverse_w = 1.0 / w;
    float3 slope = float3(inverse_w, ddx(inverse_w), ddy(inverse_w));
    float3 by_depth = float3(0.0, ddx(position.z), ddy(position.z));
    if (all(abs(slope - float3(1.0, 0.0, 0.0)) < 1e-5))
        slope = by_depth;
    return upk_record(id, position.xy, position.z, primitive, slope);
}

#endif
