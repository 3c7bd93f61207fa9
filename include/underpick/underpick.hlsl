// Functions with which an HLSL pixel shader writes ids in a small pass. Return the result of one:
//
//   upk_write(id, position, w)            `position` is SV_Position. `w` is the vertex shader's
//                                         position.w, passed as a separate input, because
//                                         SV_Position.w is w under some compilers and 1 / w under
//                                         others.
//   upk_write_depth(id, position, depth)  For a shader that sets SV_Depth to `depth`.
//
// To get primitive numbers in hits, pass SV_PrimitiveID as a fourth argument.
//
// An id is a uint2 with the low word first, which is how a upk_id lies in memory. Take it from a
// constant buffer, or from a `nointerpolation` input. UPK_NONE discards the pixel. Use it for an
// alpha test, because an earlier `discard` leaves the hit's normal undefined.
//
// See-through queries are not supported. Only those functions, upk_output, upk_id_pair, UPK_NONE
// and UPK_BLOCKER are public. Other names may change.
#ifndef UPK_HLSL
#define UPK_HLSL

#define UPK_NONE uint2(0u, 0u)
#define UPK_BLOCKER uint2(0xFFFFFFFFu, 0xFFFFFFFFu)

// Together these two outputs make one upk_fragment.
struct upk_output {
    uint4 id : SV_Target0;
    uint4 slope : SV_Target1;
};

// Packs a model and an instance into an id, as the C function does.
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
    // The normal is rebuilt from the derivatives of 1 / w, which is linear across a triangle on
    // screen. Under an orthographic camera w is always 1, so those of depth are used instead.
    float inverse_w = 1.0 / w;
    float3 slope = float3(inverse_w, ddx(inverse_w), ddy(inverse_w));
    float3 by_depth = float3(0.0, ddx(position.z), ddy(position.z));
    if (all(abs(slope - float3(1.0, 0.0, 0.0)) < 1e-5))
        slope = by_depth;
    return upk_record(id, position.xy, position.z, primitive, slope);
}

#endif
