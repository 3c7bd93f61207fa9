cbuffer thing : register(b0, space1)
{
    column_major float4x4 transform;
    uint2 id;
};

struct varyings {
    nointerpolation uint2 id : TEXCOORD0;
    float w : TEXCOORD1;
    float4 position : SV_Position;
};

// One triangle, in the top half of the screen.
static const float2 corners[3] = {float2(-0.5, 0.0), float2(0.5, 0.0), float2(0.0, 1.0)};

varyings main(uint vertex : SV_VertexID)
{
    float4 position = mul(transform, float4(corners[vertex], 0.25, 1.0));
    varyings result = {id, position.w, position};
    return result;
}
