// A test may define CUT, a condition on `position`, and DEPTH, an expression for gl_FragDepth.
#if __VERSION__ < 130
#define in varying
#endif
#ifndef CUT
#define CUT (position.x > 1e30)
#endif

in vec3 position;

#ifdef STRIPES
uniform vec3 stripes; // the pass's offset, and whether there are any
#define AFTER_WRITING if (stripes.z * mod(dot(gl_FragCoord.xy + stripes.xy, vec2(1.0, 2.0)), 5.0) > 3.0) discard
#else
#define AFTER_WRITING
#endif

#if defined(COLOR)
uniform vec3 color;

void main()
{
#ifdef DEPTH
    gl_FragDepth = DEPTH;
#endif
    upk_write_color(color, CUT ? 0.0 : 1.0, 0.9);
    AFTER_WRITING;
}
#elif defined(SOURCE)
// As an application writes ids of its own accord: SOURCE is an expression for them.
flat in uvec2 id;
layout(location = 1) out uvec4 words;

void main()
{
#ifdef DEPTH
    gl_FragDepth = DEPTH;
#endif
    if (CUT)
        discard;
    words = SOURCE;
    AFTER_WRITING;
}
#else
flat in uvec2 id;

#ifdef GATE
// Reads a zero from the middle of a buffer, which a test can hold up.
layout(std430, binding = 5) readonly buffer gate_block
{
    uint gate[];
};
#define WRITE upk_write(id + gate[32768])
#endif

void main()
{
#if defined(WRITE)
    WRITE;
#elif defined(DEPTH)
    gl_FragDepth = DEPTH;
    upk_write(id, DEPTH);
#else
    upk_write(CUT ? UPK_NONE : id);
#endif
    AFTER_WRITING;
}
#endif
