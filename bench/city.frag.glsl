flat in uint id;
in vec3 position;

#if defined(SMALL_PASS)
void main()
{
    upk_write(uvec2(id, 0u));
}
#elif defined(COLOR_PASS)
void main()
{
    upk_write_color(vec3(uvec3(id, id >> 8, id >> 16) & 255u) / 255.0, 1.0, 0.0);
}
#else
layout(location = 0) out vec4 color;
layout(location = 1) out uint color_id;

void main()
{
#ifdef ID_COLORS
    color = vec4(uvec4(id, id >> 8, id >> 16, 255u) & 255u) / 255.0;
#else
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    color = vec4(vec3(0.6 + 0.4 * dot(normal, vec3(0.3, 0.8, 0.5))), 1.0);
#endif
    color_id = id;
}
#endif
