// Follows underpick.wgsl.

struct instance {
    @location(0) x: vec4f,
    @location(1) y: vec4f,
    @location(2) z: vec4f,
    @location(3) w: vec4f,
    @location(4) id: vec2u,
}

struct pixel {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) id: vec2u,
}

@vertex
fn triangle(@builtin(vertex_index) vertex: u32, it: instance) -> pixel {
    var corners = array(vec2f(-0.8, -0.8), vec2f(0.8, -0.8), vec2f(0.0, 0.8));
    return pixel(mat4x4f(it.x, it.y, it.z, it.w) * vec4f(corners[vertex], 0.5, 1.0), it.id);
}

@fragment
fn in_pass(it: pixel) -> upk_output {
    return upk_write(it.id, it.position, UPK_NO_PRIMITIVE);
}

@fragment
fn in_frame(it: pixel) -> @location(0) u32 {
    return it.id.x;
}
