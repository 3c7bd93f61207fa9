// What a document's fragment shader writes.
layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_id;

// An alpha of 0 or 1 lets the id be blended along with the colour, and stay whole.
void write_art(vec4 color, uint id, bool pickable)
{
    out_color = vec4(color.rgb * color.a, color.a);
    out_id = pickable ? vec4(vec3(uvec3(id, id >> 8, id >> 16) & 255u) / 255.0, 1.0) : vec4(0.0);
}
