// The fragment shader's side of a small pass. OpenGL programs get this text from upk_gl_glsl.
// Vulkan programs include it, and first define UPK_PRIMITIVES if hits are to have a primitive, which
// needs the device's geometryShader feature. Behind a geometry shader, a hit's primitive is undefined
// unless that shader passes it on: gl_PrimitiveID = gl_PrimitiveIDIn, before each EmitVertex.
// For a Vulkan picker with `through`, also define UPK_STORAGE_SET as the number of the descriptor set
// at which each pass's `storage` is bound.
//
// An id is a uvec2, low word first, as a upk_id lies in memory. It may come from a uniform, or from
// a vertex or an instance through a `flat` input.
//
//   upk_write(id)         records the fragment. UPK_NONE discards it. For a cut-out, pass UPK_NONE
//                         rather than discard earlier, which leaves the normal undefined.
//   upk_write(id, depth)  the same, for a shader that sets gl_FragDepth to `depth`.
//   upk_id_pair(m, i)     packs a pair as it does in C.
//
// Those, UPK_NONE, UPK_BLOCKER and upk_first_primitive are the API. Other names may change.

#ifdef GL_ES
precision highp float;
precision highp int;
#endif

#define UPK_NONE uvec2(0u)
#define UPK_BLOCKER uvec2(0xFFFFFFFFu)

// Where a mesh takes several draws, main may set this before it writes.
uint upk_first_primitive = 0u;

#ifndef UPK_PRIMITIVE
#if (defined(GL_ES) && __VERSION__ < 320) || (defined(VULKAN) && !defined(UPK_PRIMITIVES))
#define UPK_PRIMITIVE 0xFFFFFFFFu
#else
#define UPK_PRIMITIVE (upk_first_primitive + uint(gl_PrimitiveID))
#endif
#endif

// The two halves of a upk_fragment.
layout(location = 0) out uvec4 upk_out_id;
layout(location = 1) out uvec4 upk_out_slope;

#ifdef UPK_STORAGE_SET
#define UPK_BINDING 0
layout(set = UPK_STORAGE_SET, binding = 0, std430)
#elif defined(UPK_BINDING)
layout(std430, binding = UPK_BINDING)
#endif
#ifdef UPK_BINDING
coherent buffer upk_storage_block
{
    uint mode; // 0: store nothing; 1: every fragment; 2: one fragment of each id
    uint count;
    uint capacity;
    uint table;       // where the ids seen start in `words`: 2 * capacity slots of three words
    uint lasso;       // where the lasso's bits start
    uint lasso_pitch; // 0 if there is none
    uint corner, size; // of the pixels that are read, on the target: y << 16 | x
    uint words[];
} upk_storage;

// Sets an empty word of the table. Returns 0 if this call set it, else what it holds.
uint upk_claim(uint word, uint value)
{
    uint held = upk_storage.words[word];
    return held != 0u ? held : atomicCompSwap(upk_storage.words[word], 0u, value);
}

// True for exactly one fragment of each id. Atomics have 32 bits, so an id is claimed in three
// parts that are never 0. Only a fragment that matches one part may try the next, so a slot never
// mixes two ids.
bool upk_is_first(uvec2 id)
{
    uvec3 parts = uvec3(id >> 1, (id.x & 1u) << 1 | (id.y & 1u)) + 1u;
    uint hash = (id.x ^ id.y * 0x85EBCA6Bu) * 0x9E3779B1u;
    hash ^= hash >> 15;
    for (uint probe = 0u; probe < 64u; probe++) {
        uint slot = upk_storage.table + 3u * ((hash + probe * (probe + 1u) / 2u) &
                                              (2u * upk_storage.capacity - 1u));
        uint held = upk_claim(slot, parts.x);
        if (held != 0u && held != parts.x)
            continue;
        held = upk_claim(slot + 1u, parts.y);
        if (held != 0u && held != parts.y)
            continue;
        held = upk_claim(slot + 2u, parts.z);
        if (held == 0u || held == parts.z)
            return held == 0u;
    }
    atomicMax(upk_storage.count, upk_storage.capacity + 1u);
    return false;
}

void upk_store(uvec4 id, uvec4 slope, uvec2 pixel)
{
    pixel -= uvec2(upk_storage.corner & 0xFFFFu, upk_storage.corner >> 16);
    slope.w = pixel.y << 16 | pixel.x;
    // The application's scissor may reach beyond the pass.
    if (upk_storage.mode == 0u || pixel.x >= (upk_storage.size & 0xFFFFu) ||
        pixel.y >= upk_storage.size >> 16)
        return;
    if (upk_storage.lasso_pitch != 0u) {
        uint word = upk_storage.lasso + pixel.y * upk_storage.lasso_pitch + (pixel.x >> 5);
        if ((upk_storage.words[word] >> (pixel.x & 31u) & 1u) == 0u)
            return;
    }
    if (upk_storage.mode == 2u) {
        if (!upk_is_first(id.xy))
            return;
    }
    // Each fragment gets words of its own, so no two ever write to the same ones.
    uint index = atomicAdd(upk_storage.count, 1u);
    if (index >= upk_storage.capacity)
        return;
    for (int i = 0; i < 4; i++) {
        upk_storage.words[8u * index + uint(i)] = id[i];
        upk_storage.words[8u * index + uint(i) + 4u] = slope[i];
    }
}
#endif

void upk_record(uvec2 id, float depth, uint primitive, uvec3 slope)
{
    if (id == UPK_NONE)
        discard;
    uvec2 pixel = uvec2(gl_FragCoord.xy);
    uvec4 first = uvec4(id, floatBitsToUint(depth), primitive);
    uvec4 second = uvec4(slope, pixel.y << 16 | pixel.x);
    upk_out_id = first;
    upk_out_slope = second;
#ifdef UPK_BINDING
    // Some drivers run on after a discard.
    if (id != UPK_NONE)
        upk_store(first, second, pixel);
#endif
#ifdef UPK_STORAGE_SET
    // The target stays empty, which shows the picker that every shader has stored.
    if (upk_storage.mode != 0u)
        discard;
#endif
}

uvec2 upk_id_pair(uint model, uint instance)
{
    return uvec2(instance + 1u, instance == 0xFFFFFFFFu ? model + 1u : model);
}

void upk_write(uvec2 id, float depth)
{
    upk_record(id, depth, UPK_PRIMITIVE, floatBitsToUint(vec3(0.0, dFdx(depth), dFdy(depth))));
}

// Depth as the projection gave it, before glDepthRange squeezed it, as for a gizmo. A list of
// fragments keeps the squeezed one, since that is all that orders them.
float upk_projected_depth()
{
#ifdef VULKAN
    return gl_FragCoord.z;
#else
#ifdef UPK_BINDING
    if (upk_storage.mode != 0u)
        return gl_FragCoord.z;
#endif
    if (gl_DepthRange.diff == 0.0)
        return uintBitsToFloat(0x7FC00000u); // a NaN: it is unknown
    return (gl_FragCoord.z - gl_DepthRange.near) / gl_DepthRange.diff;
#endif
}

void upk_write(uvec2 id)
{
    float depth = upk_projected_depth();
    // Both are linear across a triangle on screen, so their slopes give its plane exactly. Under an
    // orthographic camera w is 1 throughout, and only depth has anything to tell.
    vec3 by_w = vec3(gl_FragCoord.w, dFdx(gl_FragCoord.w), dFdy(gl_FragCoord.w));
    vec3 by_depth = vec3(0.0, dFdx(depth), dFdy(depth));
    bool level = all(lessThan(abs(by_w - vec3(1.0, 0.0, 0.0)), vec3(1e-5)));
    upk_record(id, depth, UPK_PRIMITIVE, floatBitsToUint(level ? by_depth : by_w));
}
