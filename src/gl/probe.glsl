// Draws a self-test's probe, in any version of GLSL. The varying is there because some drivers lose
// gl_PrimitiveID in a shader that has one, and the test must show that.

#if __VERSION__ >= 130
#define attribute in
#ifdef VERTEX
#define varying out
#else
#define varying in
#endif
#endif

varying float alpha;

#ifdef VERTEX
attribute vec4 corner;

void main()
{
    alpha = corner.w;
    gl_Position = corner;
}
#elif defined(COLOR)
uniform vec3 color;

void main()
{
    upk_write_color(color, alpha, 0.5);
}
#else
uniform uvec4 id;

void main()
{
    upk_write(alpha > 0.5 ? id.xy : UPK_NONE);
}
#endif
