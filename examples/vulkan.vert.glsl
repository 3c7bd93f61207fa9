#version 450

// One triangle, in the top half of the screen. Its id is the draw's first instance.
const vec2 corners[] = vec2[](vec2(-0.5, 0.0), vec2(0.5, 0.0), vec2(0.0, -1.0));

layout(location = 0) flat out uint id;

void main()
{
    id = gl_InstanceIndex;
    gl_Position = vec4(corners[gl_VertexIndex], 0.25, 1.0);
}
