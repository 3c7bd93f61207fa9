uniform sampler2D picture;
uniform vec3 color;
uniform uvec2 id;
in vec2 uv;

void main()
{
    float alpha = texture(picture, uv).r;
#ifdef COLOR
    upk_write_color(color, alpha, 0.9);
#else
    upk_write(alpha > 0.9 ? id : UPK_NONE);
#endif
}
