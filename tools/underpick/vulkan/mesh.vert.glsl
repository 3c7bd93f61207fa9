#version 450

layout(push_constant) uniform part
{
    mat4 to_clip;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_cutout;

layout(location = 0) out vec3 cutout;

void main()
{
    cutout = vertex_cutout;
    gl_PointSize = 1.0;
    gl_Position = to_clip * vec4(position, 1.0);
}
