uniform sampler2D image;

in vec2 uv;

void main()
{
    if (texture(image, uv).a <= 0.5)
        discard;
}
