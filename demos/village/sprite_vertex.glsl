layout(location = 0) in vec4 corner; // in the world, then in texels
layout(location = 1) in vec3 corner_color;

uniform vec4 seen; // the part of the world on screen: its top left, then its size

out vec2 texel;
flat out vec3 color;

void main()
{
    gl_Position = vec4((2.0 * (corner.xy - seen.xy) / seen.zw - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    texel = corner.zw;
    color = corner_color;
}
