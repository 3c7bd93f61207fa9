// One quad an instance, from a corner along two edges. Colour passes draw them one at a time.
#if __VERSION__ < 130
#define in attribute
#endif

uniform mat4 view, projection;
in vec2 place;
in vec3 corner, across, up;

#ifndef COLOR
in uvec2 instance_id;
flat out uvec2 id;
#endif

void main()
{
#ifndef COLOR
    id = instance_id;
#endif
    gl_Position = projection * view * vec4(corner + place.x * across + place.y * up, 1.0);
}
