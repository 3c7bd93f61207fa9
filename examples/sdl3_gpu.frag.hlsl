#include "underpick/underpick.hlsl"

upk_output main(nointerpolation uint2 id : TEXCOORD0, float w : TEXCOORD1,
                float4 position : SV_Position)
{
    return upk_write(id, position, w);
}
