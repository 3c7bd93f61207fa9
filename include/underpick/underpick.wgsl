// Functions with which a WebGPU fragment shader writes ids in a small pass. upk_webgpu_wgsl returns
// this text.
//
//   upk_write(id, position, primitive)
//       Returns the shader's upk_output, or discards the fragment if the id is UPK_NONE. It takes
//       derivatives, so call it in uniform control flow. For an alpha test, pass UPK_NONE.
//   upk_write_depth(id, position, primitive, depth)
//       The same, but returns a upk_depth_output, which also sets the fragment's depth.
//   upk_id_pair(model, instance)
//       Packs a model and an instance into an id, as the C function does.
//
// An id is a vec2u with the low word first, which is how a upk_id lies in memory. Take it from a
// buffer, or from an @interpolate(flat) input. `position` is @builtin(position). `primitive` is the
// number for the hit to report, or UPK_NO_PRIMITIVE.
//
// Only those functions, the names of the two structs and the three constants are public. Other
// names may change.

const UPK_NONE = vec2u(0u);
const UPK_BLOCKER = vec2u(0xFFFFFFFFu);
const UPK_NO_PRIMITIVE = 0xFFFFFFFFu;

// Together these two outputs make one upk_fragment.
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
    // The normal is rebuilt from the derivatives of 1 / w, which is linear across a triangle on
    // screen. Under an orthographic camera w is always 1, so those of depth are used instead.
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
