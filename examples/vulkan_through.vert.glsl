#version 450

// A rectangle that faces along z, as a strip of two triangles.
layout(push_constant) uniform card
{
    mat4 transform;
    uvec2 card_id;
    vec2 from, to;
    float z;
};

layout(location = 0) flat out uvec2 id;

void main()
{
    id = card_id;
    vec2 corner = mix(from, to, vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1));
    gl_Position = transform * vec4(corner, z, 1.0);
}
