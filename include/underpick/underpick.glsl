// Functions with which a fragment shader writes ids in a small pass.
//
//   upk_write(id)         Records the fragment, or discards it if the id is UPK_NONE. For an alpha
//                         test, pass UPK_NONE: an earlier `discard` leaves the hit's normal undefined.
//   upk_write(id, depth)  The same, for a shader that sets gl_FragDepth to `depth`.
//   upk_id_pair(m, i)     Packs a model and an instance into an id, as the C function does.
//
// An id is a uvec2 with the low word first, which is how a upk_id lies in memory. Take it from a
// uniform, or from a `flat` input.
//
// On OpenGL, upk_gl_glsl returns this text. On Vulkan, include this file, and before that:
//
// - Define UPK_PRIMITIVES to get primitive numbers in hits. That needs the geometryShader feature.
// - For a picker with `through`, define UPK_STORAGE_SET as the descriptor set to which you bind each
//   pass's `storage`.
//
// A geometry shader must set gl_PrimitiveID = gl_PrimitiveIDIn before each EmitVertex, or primitive
// numbers are undefined.
//
// Only those functions, UPK_NONE, UPK_BLOCKER and upk_first_primitive are public. Other names may
// change.

#ifdef GL_ES
precision highp float;
precision highp int;
#endif

#define UPK_NONE uvec2(0u)
#define UPK_BLOCKER uvec2(0xFFFFFFFFu)

// Added to gl_PrimitiveID. If a mesh takes several draws, set it before calling upk_write.
uint upk_first_primitive = 0u;

#ifndef UPK_PRIMITIVE
#if (defined(GL_ES) && __VERSION__ < 320) || (defined(VULKAN) && !defined(UPK_PRIMITIVES))
#define UPK_PRIMITIVE 0xFFFFFFFFu
#else
#define UPK_PRIMITIVE (upk_first_primitive + uint(gl_PrimitiveID))
#endif
#endif

// Together these two outputs make one upk_fragment.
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

// Writes a word of the hash table if it is empty. Returns what it held before, so 0 means success.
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
    // Some drivers keep executing after a discard.
    if (id != UPK_NONE)
        upk_store(first, second, pixel);
#endif
#ifdef UPK_STORAGE_SET
    // This leaves the target empty. If the picker finds a pixel in it, some shader was compiled
    // without UPK_STORAGE_SET.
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

// The depth before glDepthRange was applied, as it often is to draw a gizmo on top. A see-through
// query keeps the window depth instead, because it sorts its fragments by that.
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
        return uintBitsToFloat(0x7FC00000u); // NaN, for unknown
    return (gl_FragCoord.z - gl_DepthRange.near) / gl_DepthRange.diff;
#endif
}

void upk_write(uvec2 id)
{
    float depth = upk_projected_depth();
    // The normal is rebuilt from the derivatives of 1 / w, which is linear across a triangle on
    // screen. Under an orthographic camera w is always 1, so those of depth are used instead.
    vec3 by_w = vec3(gl_FragCoord.w, dFdx(gl_FragCoord.w), dFdy(gl_FragCoord.w));
    vec3 by_depth = vec3(0.0, dFdx(depth), dFdy(depth));
    bool level = all(lessThan(abs(by_w - vec3(1.0, 0.0, 0.0)), vec3(1e-5)));
    upk_record(id, depth, UPK_PRIMITIVE, floatBitsToUint(level ? by_depth : by_w));
}
