uniform mat4 to_clip;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_cutout;

out vec3 cutout;

void main()
{
    cutout = vertex_cutout;
    gl_Position = to_clip * vec4(position, 1.0);
}
