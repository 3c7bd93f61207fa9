// The geometry pass: a colour, and in the same draw the ids that a capture and the peers read.
flat in uvec2 pair;
in vec4 surface;
in vec3 wall;

uniform float pixel_size; // in world units

layout(location = 0) out vec4 color;
layout(location = 1) out uvec4 id;

void main()
{
    // Windows blur to an even tone as they shrink towards a pixel.
    vec2 inside = clamp((0.25 - abs(fract(wall.xy) - 0.5)) * 0.3 / pixel_size + 0.5, 0.0, 1.0);
    float pane = wall.x > 0.0 ? inside.x * inside.y : 0.0;
    float bedtime = fract(dot(floor(wall.xy), vec2(0.37, 0.61)) + float(pair.y & 255u) * 0.618);
    bool lamp = wall.z > 0.1 + 1.2 * bedtime;
    vec3 glass = lamp ? vec3(1.4, 1.1, 0.5) : surface.rgb * vec3(0.4, 0.5, 0.65);
    color = vec4(mix(surface.rgb, glass, pane), surface.a);
    id = uvec4(pair, floatBitsToUint(gl_FragCoord.z), 0u);
}
