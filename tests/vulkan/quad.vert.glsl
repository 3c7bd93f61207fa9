#version 450

layout(push_constant) uniform quad
{
    mat4 transform;
    vec3 corner;
    float y_sign;
    vec3 across;
    int effect; // a shader_effect
    vec3 up;
    int striped;
    uvec2 quad_id;
    ivec2 pass_offset;
};

layout(location = 0) flat out uvec2 id;
layout(location = 1) out vec2 cut_and_distance;
layout(location = 2) flat out vec3 stripes;

void main()
{
    int cell = gl_VertexIndex / 6, vertex = gl_VertexIndex % 6;
    vec2 place = vec2(cell % 16 + (0x16 >> vertex & 1), cell / 16 + (0x34 >> vertex & 1));
    if (effect == 1)
        place /= 16.0;
    vec3 position = corner + place.x * across + place.y * up;
    if (effect == 2)
        position.xy = vec2(-position.y, position.x + 20.0);
    id = quad_id;
    stripes = vec3(pass_offset, striped);
    cut_and_distance = vec2(effect == 3 && position.z > -6.0 ? position.x : -1.0, -position.z);
    gl_Position = transform * vec4(position, 1.0);
    gl_Position.y *= y_sign;
}
