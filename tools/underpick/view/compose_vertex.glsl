// One triangle that covers the window.
out float height;

void main()
{
    height = gl_VertexID == 2 ? 2.0 : 0.0;
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, 2.0 * height - 1.0, 0.0, 1.0);
}
