// One instance is one picture of the map.
layout(location = 0) in vec4 axes;   // a texel's step across and its step down, in clip space
layout(location = 1) in vec4 start;  // the first corner, in clip space; then the cutoff and the id
layout(location = 2) in vec4 source; // the picture's frame in the texture
layout(location = 3) in vec4 paint;  // the layer's tint and opacity

out vec2 texel;
flat out vec4 frame, tint;
flat out vec2 cutoff_and_id;

void main()
{
    texel = vec2(gl_VertexID & 1, gl_VertexID >> 1) * source.zw;
    gl_Position = vec4(start.xy + mat2(axes) * texel, 0.0, 1.0);
    frame = source;
    tint = paint;
    cutoff_and_id = start.zw;
}
