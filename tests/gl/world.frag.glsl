#if defined(COLOR)
uniform vec3 color;

void main()
{
    upk_write_color(color, 1.0, 0.9);
}
#elif defined(SOURCE)
// As an application writes ids of its own accord: SOURCE is an expression for them.
flat in uvec2 id;
layout(location = 1) out uvec4 words;

void main()
{
    words = SOURCE;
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
#ifdef WRITE
    WRITE;
#else
    upk_write(id);
#endif
}
#endif
