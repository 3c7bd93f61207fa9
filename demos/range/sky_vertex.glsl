// One triangle at the far plane.
uniform mat4 from_clip; // to a direction in the world

out vec3 direction;

void main()
{
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0, 1.0);
    direction = (from_clip * gl_Position).xyz;
}
