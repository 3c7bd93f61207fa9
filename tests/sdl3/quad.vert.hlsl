cbuffer quad : register(b0, space1)
{
    column_major float4x4 transform;
    float3 corner;
    float y_sign;
    float3 across;
    int effect; // a shader_effect
    float3 up;
    int striped;
    uint2 quad_id;
    int2 pass_offset;
};

struct varyings {
    nointerpolation uint2 id : TEXCOORD0;
    float2 cut_and_distance : TEXCOORD1;
    nointerpolation float3 stripes : TEXCOORD2;
    float w : TEXCOORD3;
    float4 position : SV_Position;
};

varyings main(uint index : SV_VertexID)
{
    uint cell = index / 6, vertex = index % 6;
    float2 place = float2(cell % 16 + (0x16 >> vertex & 1), cell / 16 + (0x34 >> vertex & 1));
    if (effect == 1)
        place /= 16.0;
    float3 position = corner + place.x * across + place.y * up;
    if (effect == 2)
        position.xy = float2(-position.y, position.x + 20.0);
    varyings result;
    result.id = quad_id;
    result.stripes = float3(pass_offset, striped);
    result.cut_and_distance = float2(effect == 3 && position.z > -6.0 ? position.x : -1.0, -position.z);
    result.position = mul(transform, float4(position, 1.0));
    result.position.y *= y_sign;
    result.w = result.position.w;
    return result;
}
