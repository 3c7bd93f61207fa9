in vec2 texel;
flat in vec3 color;

uniform sampler2D picture;

out vec4 shown;

void main()
{
    shown = textureLod(picture, texel / vec2(textureSize(picture, 0)), 0.0) * vec4(color, 1.0);
}
