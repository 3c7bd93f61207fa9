// Draws part of a depth texture to a colour target, since WebGPU can only copy a depth texture
// whole.

@group(0) @binding(0) var depths: texture_depth_2d;

struct corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) offset: vec2u,
}

// The instance index carries the offset, which saves a buffer for each read.
@vertex
fn cover(@builtin(vertex_index) vertex: u32, @builtin(instance_index) offset: u32) -> corner {
    let place = vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0;
    return corner(vec4f(place, 0.0, 1.0), vec2u(offset & 0xFFFFu, offset >> 16u));
}

@fragment
fn copy(pixel: corner) -> @location(0) u32 {
    return bitcast<u32>(textureLoad(depths, vec2u(pixel.position.xy) + pixel.offset, 0));
}
