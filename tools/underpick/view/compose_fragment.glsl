// Lays the document over a backdrop, and marks the hover and the selection by their ids.
uniform sampler2D colors, ids, selected_ids;
uniform uint hovered; // no id, if nothing is
uniform bool overlay;
uniform int thickness; // of an outline, in pixels

in float height;

out vec4 out_color;

const vec3 HOVER = vec3(0.3, 0.9, 1.0), SELECTED = vec3(1.0, 0.6, 0.15);

uint id_at(sampler2D image, ivec2 step)
{
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + step, ivec2(0), textureSize(image, 0) - 1);
    uvec3 bytes = uvec3(texelFetch(image, pixel, 0).rgb * 255.0 + 0.5);
    return bytes.r | bytes.g << 8 | bytes.b << 16;
}

uvec4 ids_around(sampler2D image, int reach)
{
    return uvec4(id_at(image, ivec2(reach, 0)), id_at(image, ivec2(-reach, 0)),
                 id_at(image, ivec2(0, reach)), id_at(image, ivec2(0, -reach)));
}

// Ids that are close get colours that are far apart.
vec3 color_of(uint id)
{
    uvec2 turns = uvec2(id * 0x9E3779B9u, id * 0x6A09E667u) >> 16;
    vec3 hue = 0.6 + 0.4 * cos(6.2832 * (float(turns.x) / 65536.0 + vec3(0.0, 0.333, 0.667)));
    return id == 0u ? vec3(0.0) : hue * (0.65 + 0.35 * float(turns.y) / 65536.0);
}

void main()
{
    vec4 art = texelFetch(colors, ivec2(gl_FragCoord.xy), 0);
    vec3 backdrop = mix(vec3(0.07, 0.08, 0.12), vec3(0.17, 0.2, 0.28), height);
    vec3 color = art.rgb + backdrop * (1.0 - art.a);
    uint id = id_at(ids, ivec2(0)), selected = id_at(selected_ids, ivec2(0));
    if (overlay)
        color = mix(color, color_of(id), 0.85);

    // What is selected shows faintly through what hides it.
    if (selected != 0u)
        color = selected == id ? mix(color, SELECTED * (0.25 + color.g), overlay ? 0.0 : 0.65)
                               : mix(color, SELECTED, 0.16);
    if (any(lessThan(ids_around(selected_ids, thickness), uvec4(selected))))
        color = mix(color, SELECTED, selected == id ? 1.0 : 0.6);

    bvec4 near_hover = equal(ids_around(ids, thickness), uvec4(hovered));
    if (id == hovered)
        color = mix(color, HOVER, all(near_hover) ? 0.15 : 1.0);
    else if (any(near_hover))
        color = mix(color, HOVER, 0.45);
    out_color = vec4(color, 1.0);
}
