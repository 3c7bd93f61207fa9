#version 450

layout(push_constant) uniform card
{
    mat4 projection;
    vec4 sides; // left, bottom, right, top
    uvec2 card_id;
    float z, tilt;
    vec2 eye;
    float y_sign;
    int effect; // a card_effect
};

layout(location = 0) flat out uvec2 id;
layout(location = 1) out vec2 cut_and_distance;

void main()
{
    vec2 at = vec2(sides[(gl_VertexIndex & 1) * 2], sides[1 + (gl_VertexIndex & 2)]);
    if (effect == 1) {
        int cell = gl_VertexIndex / 6, corner = gl_VertexIndex % 6;
        vec2 place = vec2(cell % 16 + (0x16 >> corner & 1), cell / 16 + (0x34 >> corner & 1));
        at = mix(sides.xy, sides.zw, place / 16.0);
    }
    if (effect == 2)
        at = vec2(-at.y, at.x + 20.0);
    id = card_id;
    cut_and_distance = vec2(effect == 3 && z > -6.0 ? at.x : -1.0, -z - tilt * at.y);
    gl_Position = projection * vec4(at - eye, z + tilt * at.y, 1.0);
    gl_Position.y *= y_sign;
}
