layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_uv;

uniform mat4 to_world, to_clip;

out vec3 world;
out vec2 uv;

void main()
{
    world = (to_world * vec4(position, 1.0)).xyz;
    uv = vertex_uv;
    gl_Position = to_clip * vec4(world, 1.0);
}
