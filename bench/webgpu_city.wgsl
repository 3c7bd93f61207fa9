// Follows a declaration of `view_projection`.

struct pixel {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) id: u32,
    @location(1) world: vec3f,
}

struct shaded {
    @location(0) color: vec4f,
    @location(1) id: u32,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32,
         @location(0) sphere: vec4f) -> pixel {
    let corner = vec3f((vec3u(vertex) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) * 2.0 - 1.0;
    let world = sphere.xyz + corner * sphere.w * 0.577;
    return pixel(view_projection * vec4f(world, 1.0), instance + 1u, world);
}

@fragment
fn shade(it: pixel) -> shaded {
    let normal = normalize(cross(dpdx(it.world), dpdy(it.world)));
    return shaded(vec4f(vec3f(0.6 + 0.4 * dot(normal, vec3f(0.3, 0.8, 0.5))), 1.0), it.id);
}
