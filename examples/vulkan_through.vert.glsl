#version 450

// A rectangle in clip space, as a strip of two triangles.
layout(push_constant) uniform card
{
    uvec2 card_id;
    vec2 from, to;
    float z;
};

layout(location = 0) flat out uvec2 id;

void main()
{
    id = card_id;
    gl_Position = vec4(mix(from, to, vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1)), z, 1.0);
}
