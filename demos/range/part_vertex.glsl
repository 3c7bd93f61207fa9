layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_tint;
layout(location = 3) in uvec2 joints;
layout(location = 4) in vec2 weights;

uniform mat4 to_world, to_clip;
uniform mat4 bones[11];

out vec3 world;
out vec2 uv;
out vec4 tint;

void main()
{
    // As a upk_skin has it, no bone moves a vertex that has no weights.
    vec4 posed = vec4(position, 1.0);
    if (weights != vec2(0.0))
        posed = weights.x * (bones[joints.x] * posed) + weights.y * (bones[joints.y] * posed);
    world = (to_world * vec4(posed.xyz, 1.0)).xyz;
    uv = vertex_uv;
    tint = vertex_tint;
    gl_Position = to_clip * vec4(world, 1.0);
}
