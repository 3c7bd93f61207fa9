// One sprite a draw, placed as an application's own renderer would place it.
uniform vec4 rect;
uniform mat3x2 transform;
uniform mat4 projection;
uniform int flips;
uniform float z;
out vec2 uv;

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    uv = abs(corner - vec2(flips & 1, flips >> 1 & 1));
    if ((flips & 4) != 0)
        uv = uv.yx;
    gl_Position = projection * vec4(transform * vec3(rect.xy + corner * rect.zw, 1.0), z, 1.0);
}
