// Copies the application's ids and depth into a small pass, with one triangle that covers it.

#ifdef VERTEX
in vec4 corner;

void main()
{
    gl_Position = corner;
}
#else

#ifdef MULTISAMPLED_IDS
uniform highp usampler2DMS ids;
#define IDS_SIZE textureSize(ids)
#else
uniform highp usampler2D ids;
#define IDS_SIZE textureSize(ids, 0)
#endif
#ifdef MULTISAMPLED_DEPTHS
uniform highp sampler2DMS depths;
#else
uniform highp sampler2D depths;
#endif

uniform ivec4 corners; // where the pass's first pixel is in `ids`, and in `depths`
uniform ivec4 source;  // the expected size of `ids`; then flags for depth and for primitives
uniform uvec4 format;  // the background; the upk_encoding

void main()
{
    // Both fetches take level 0, or sample 0, so that the id and the depth come from the same
    // surface.
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec4 words = texelFetch(ids, corners.xy + pixel, 0);
    float depth = source.z != 0 ? texelFetch(depths, corners.zw + pixel, 0).r : -1.0;

    bool one_word = format.z == 1u;
    uvec2 id = format.z == 2u ? upk_id_pair(words.x, words.y) : words.xy;
    if (one_word)
        id = words.x == 0xFFFFFFFFu ? UPK_BLOCKER : uvec2(words.x, 0u);
    if (words.x == format.x && (one_word || words.y == format.y))
        id = UPK_NONE;
    uint primitive = source.w == 0 ? 0xFFFFFFFFu : one_word ? words.y : words.z;

    // GLES 3.0 tells a texture's size only to a shader. upk_gl_check_captured looks for this mark.
    if (IDS_SIZE != source.xy) {
        id = UPK_BLOCKER;
        primitive = 0xFFFFFFFEu;
    }
    upk_record(id, depth, primitive, uvec3(0u, 0x7FC00000u, 0u)); // a NaN: the slope is unknown
}
#endif
