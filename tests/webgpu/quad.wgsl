// Follows underpick.wgsl. Each instance is a quad.

struct quad {
    @location(0) x: vec4f, // the transform's columns
    @location(1) y: vec4f,
    @location(2) z: vec4f,
    @location(3) w: vec4f,
    @location(4) corner: vec4f,  // and a shader_effect
    @location(5) across: vec4f,  // and whether it is striped
    @location(6) up: vec4f,      // and the sign of y
    @location(7) numbers: vec4u, // the id, and the pass's offset
}

struct pixel {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) id_and_primitive: vec3u,
    @location(1) cut_and_distance: vec2f,
    @location(2) @interpolate(flat) stripes: vec3f,
}

@vertex
fn place_quad(@builtin(vertex_index) index: u32, it: quad) -> pixel {
    let cell = index / 6u;
    let vertex = index % 6u;
    let effect = it.corner.w;
    var place = vec2f(vec2u(cell % 16u + ((0x16u >> vertex) & 1u),
                            cell / 16u + ((0x34u >> vertex) & 1u)));
    if effect == 1.0 {
        place /= 16.0;
    }
    var world = it.corner.xyz + place.x * it.across.xyz + place.y * it.up.xyz;
    if effect == 2.0 {
        world = vec3f(-world.y, world.x + 20.0, world.z);
    }
    let cut = select(-1.0, world.x, effect == 3.0 && world.z > -6.0);
    let clip = mat4x4f(it.x, it.y, it.z, it.w) * vec4f(world, 1.0);
    return pixel(clip * vec4f(1.0, it.up.w, 1.0, 1.0), vec3u(it.numbers.xy, index / 3u),
                 vec2f(cut, -world.z), vec3f(vec2f(it.numbers.zw), it.across.w));
}

fn shown(it: pixel) -> vec2u {
    return select(it.id_and_primitive.xy, UPK_NONE, it.cut_and_distance.x > 0.0);
}

fn log_depth(it: pixel) -> f32 {
    return log(it.cut_and_distance.y) / log(1e6);
}

fn cut_stripes(it: pixel) {
    if it.stripes.z * (dot(it.position.xy + it.stripes.xy, vec2f(1.0, 2.0)) % 5.0) > 3.0 {
        discard;
    }
}

fn frame_id(it: pixel) -> vec4u {
    if all(shown(it) == UPK_NONE) {
        discard;
    }
    cut_stripes(it);
    return vec4u(it.id_and_primitive, 0u);
}

@fragment
fn in_frame(it: pixel) -> @location(0) vec4u {
    return frame_id(it);
}

struct deep_id {
    @location(0) id: vec4u,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn in_log_frame(it: pixel) -> deep_id {
    return deep_id(frame_id(it), log_depth(it));
}

@fragment
fn in_pass(it: pixel) -> upk_output {
    let written = upk_write(shown(it), it.position, it.id_and_primitive.z);
    cut_stripes(it);
    return written;
}

@fragment
fn in_log_pass(it: pixel) -> upk_depth_output {
    return upk_write_depth(shown(it), it.position, it.id_and_primitive.z, log_depth(it));
}

// The id's words are a model and an instance.
@fragment
fn in_pair_pass(it: pixel) -> upk_output {
    let id = upk_id_pair(it.id_and_primitive.y, it.id_and_primitive.x);
    return upk_write(id, it.position, UPK_NO_PRIMITIVE);
}
