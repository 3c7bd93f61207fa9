// One quad an instance, from a corner along two edges. Colour passes draw them one at a time.
#if __VERSION__ < 130
#define in attribute
#define out varying
#endif

uniform mat4 view, projection;
in vec2 place;
in vec3 corner, across, up;
out vec3 position;

#ifndef COLOR
in uvec2 instance_id;
flat out uvec2 id;
#endif

void main()
{
#ifndef COLOR
    id = instance_id;
#endif
    position = corner + place.x * across + place.y * up;
#ifdef DEFORM
    DEFORM;
#endif
    gl_Position = projection * view * vec4(position, 1.0);
}
