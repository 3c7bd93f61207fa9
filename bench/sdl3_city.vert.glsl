#version 450

layout(set = 1, binding = 0) uniform camera
{
    mat4 view_projection;
};
layout(location = 0) in vec4 sphere;
layout(location = 0) flat out uint id;
layout(location = 1) out vec3 position;

void main()
{
    vec3 corner = vec3(ivec3(gl_VertexIndex) >> ivec3(0, 1, 2) & 1) * 2.0 - 1.0;
    id = gl_InstanceIndex + 1;
    position = sphere.xyz + corner * sphere.w * 0.577;
    gl_Position = view_projection * vec4(position, 1.0);
}
