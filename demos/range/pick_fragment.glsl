// The whole fragment shader of the small pass. upk_gl_glsl goes before it.
uniform sampler2D image;
uniform uvec2 id;

in vec2 uv;

void main()
{
    upk_write(texture(image, uv).a > 0.5 ? id : UPK_NONE);
}
