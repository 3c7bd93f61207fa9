uniform mat4 view_projection;
layout(location = 0) in vec3 corner;
layout(location = 1) in vec4 sphere;
layout(location = 2) in uint number;
flat out uint id;
out vec3 position;

void main()
{
    id = number;
    position = sphere.xyz + corner * sphere.w * 0.577;
    gl_Position = view_projection * vec4(position, 1.0);
}
