#version 450

layout(push_constant) uniform card
{
    mat4 projection;
    vec4 sides; // left, bottom, right, top
    uvec2 card_id;
    float z, tilt;
    vec2 eye;
    float y_sign;
};

layout(location = 0) flat out uvec2 id;

void main()
{
    vec2 at = vec2(sides[(gl_VertexIndex & 1) * 2], sides[1 + (gl_VertexIndex & 2)]);
    id = card_id;
    gl_Position = projection * vec4(at - eye, z + tilt * at.y, 1.0);
    gl_Position.y *= y_sign;
}
