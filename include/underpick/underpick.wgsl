// The fragment shader's side of a small pass on WebGPU. upk_webgpu_wgsl returns this text.
//
// An id is a vec2u, low word first, as a upk_id lies in memory. It may come from a buffer, or from
// a vertex or an instance through an @interpolate(flat) input. `position` is @builtin(position).
// `primitive` is what hits report as theirs, or UPK_NO_PRIMITIVE.
//
//   upk_write(id, position, primitive)
//       gives the upk_output for the shader to return. UPK_NONE discards the fragment. It takes
//       derivatives, so call it in uniform control flow: for a cut-out, pass UPK_NONE.
//   upk_write_depth(id, position, primitive, depth)
//       gives a upk_depth_output, which also sets the fragment's depth.
//   upk_id_pair(model, instance)
//       packs a pair as it does in C.
//
// Those, the two types' names and the three constants are the API. Other names may change.

const UPK_NONE = vec2u(0u);
const UPK_BLOCKER = vec2u(0xFFFFFFFFu);
const UPK_NO_PRIMITIVE = 0xFFFFFFFFu;

// The two halves of a upk_fragment.
struct upk_output {
    @location(0) id: vec4u,
    @location(1) slope: vec4u,
}

struct upk_depth_output {
    @location(0) id: vec4u,
    @location(1) slope: vec4u,
    @builtin(frag_depth) depth: f32,
}

fn upk_id_pair(model: u32, instance: u32) -> vec2u {
    return vec2u(instance + 1u, select(model, model + 1u, instance == 0xFFFFFFFFu));
}

fn upk_record(id: vec2u, place: vec3f, primitive: u32, slope: vec3f) -> upk_output {
    if all(id == UPK_NONE) {
        discard;
    }
    let pixel = vec2u(place.xy);
    return upk_output(vec4u(id, bitcast<u32>(place.z), primitive),
                      vec4u(bitcast<vec3u>(slope), (pixel.y << 16u) | pixel.x));
}

fn upk_write(id: vec2u, position: vec4f, primitive: u32) -> upk_output {
    // Both are linear across a triangle on screen, so their slopes give its plane exactly. Under an
    // orthographic camera w is 1 throughout, and only depth has anything to tell.
    let by_w = vec3f(position.w, dpdx(position.w), dpdy(position.w));
    let by_depth = vec3f(0.0, dpdx(position.z), dpdy(position.z));
    let level = all(abs(by_w - vec3f(1.0, 0.0, 0.0)) < vec3f(1e-5));
    return upk_record(id, position.xyz, primitive, select(by_w, by_depth, level));
}

fn upk_write_depth(id: vec2u, position: vec4f, primitive: u32, depth: f32) -> upk_depth_output {
    let slope = vec3f(0.0, dpdx(depth), dpdy(depth));
    let halves = upk_record(id, vec3f(position.xy, depth), primitive, slope);
    return upk_depth_output(halves.id, halves.slope, depth);
}
