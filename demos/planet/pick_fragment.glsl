// The whole fragment shader of the small pass. upk_gl_glsl goes before it.
flat in uvec2 pair;

void main()
{
    upk_write(upk_id_pair(pair.x, pair.y));
}
