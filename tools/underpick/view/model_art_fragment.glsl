// Flat-shaded clay, lit from over the viewer's shoulder.
uniform mat4 projection;
uniform vec2 screen;
uniform uint id;

vec3 from_eye()
{
    vec2 across = (2.0 * gl_FragCoord.xy / screen - 1.0) / vec2(projection[0][0], projection[1][1]);
    bool orthographic = projection[3][3] == 1.0;
    return orthographic ? vec3(across, 2.0 * gl_FragCoord.z / projection[2][2])
                        : vec3(across, -1.0) / gl_FragCoord.w;
}

void main()
{
    vec3 place = from_eye();
    vec3 normal = cross(normalize(dFdx(place)), normalize(dFdy(place)));
    if (is_cut_out())
        discard;
    normal = length(normal) > 1e-6 ? normalize(normal) : vec3(0.0, 0.0, 1.0);
    float light = 0.36 + 0.1 * normal.y + 0.56 * max(dot(normal, vec3(-0.4, 0.6, 0.69)), 0.0);
    vec3 clay = 0.8 + 0.06 * cos(2.4 * float(id & 1023u) + vec3(0.0, 2.1, 4.2));
    write_art(vec4(clay * light, 1.0), id, true);
}
