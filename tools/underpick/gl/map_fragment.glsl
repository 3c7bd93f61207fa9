uniform sampler2D image;

in vec2 texel;
flat in vec4 frame, label;
flat in float cutoff;

void main()
{
    bool inside = all(greaterThanEqual(texel, vec2(0.0))) && all(lessThan(texel, frame.zw));
    float alpha = inside ? texelFetch(image, ivec2(frame.xy) + ivec2(texel), 0).a : 0.0;
#ifdef COLORED
    upk_write_color(label.rgb, alpha, cutoff);
#else
    upk_write(alpha > cutoff ? uvec2(label.a, 0u) : UPK_NONE);
#endif
}
