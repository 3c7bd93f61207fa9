// Follows underpick.wgsl. The instance's number is its id.

struct pixel {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) id: u32,
}

@vertex
fn triangle(@builtin(vertex_index) vertex: u32, @builtin(instance_index) id: u32) -> pixel {
    var corners = array(vec2f(-0.8, -0.8), vec2f(0.8, -0.8), vec2f(0.0, 0.8));
    return pixel(vec4f(corners[vertex], 0.5, 1.0), id);
}

@fragment
fn in_pass(it: pixel) -> upk_output {
    return upk_write(vec2u(it.id, 0u), it.position, UPK_NO_PRIMITIVE);
}

@fragment
fn in_frame(it: pixel) -> @location(0) u32 {
    return it.id;
}
