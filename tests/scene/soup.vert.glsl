uniform mat4 view, projection;
layout(location = 0) in vec3 position;

void main()
{
    gl_Position = projection * view * vec4(position, 1.0);
}
