// Follows upk_gl_glsl. It reads the nearest texel, as the pixel test does.
in highp vec2 texel;
flat in vec3 color;

uniform sampler2D picture;
uniform float cutoff;

void main()
{
    upk_write_color(color, texelFetch(picture, ivec2(texel), 0).a, cutoff);
}
