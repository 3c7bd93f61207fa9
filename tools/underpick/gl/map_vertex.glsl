// One instance is the block of pixels that a draw may cover.
layout(location = 0) in vec4 block;  // in clip space: the top left corner, then the bottom right
layout(location = 1) in vec4 start;  // the texel at the top left corner; then depth and cutoff
layout(location = 2) in vec4 spans;  // how the texel changes across the block, then down it
layout(location = 3) in vec4 source; // the picture's frame in the texture
layout(location = 4) in vec4 name;   // a colour, then the id

out vec2 texel;
flat out vec4 frame, label;
flat out float cutoff;

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    texel = start.xy + corner.x * spans.xy + corner.y * spans.zw;
    frame = source;
    label = name;
    cutoff = start.w;
    gl_Position = vec4(mix(block.xy, block.zw, corner), 2.0 * start.z - 1.0, 1.0);
}
