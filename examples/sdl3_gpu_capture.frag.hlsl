uint2 main(nointerpolation uint2 id : TEXCOORD0) : SV_Target0
{
    return id;
}
