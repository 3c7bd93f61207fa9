uniform sampler2D image;

in vec2 texel;
flat in vec4 frame, tint;
flat in vec2 cutoff_and_id;

void main()
{
    vec4 color = texelFetch(image, ivec2(frame.xy + clamp(texel, vec2(0.0), frame.zw - 0.5)), 0);
    write_art(color * tint, uint(cutoff_and_id.y), color.a > cutoff_and_id.x);
}
