// Places one instance and lights it. Faces are flat, so lighting each vertex is enough.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 facade;
layout(location = 3) in vec4 color;

layout(location = 4) in vec3 base;
layout(location = 5) in vec3 side;
layout(location = 6) in vec3 up;
layout(location = 7) in vec4 paint; // its alpha is 1 for what is selected
layout(location = 8) in uvec2 model_and_instance;

uniform mat4 view, projection;
uniform vec3 sun;
uniform uvec2 hovered;
uniform vec4 ghost; // its colour, while the ghost is drawn

flat out uvec2 pair;
out vec4 surface;
out vec3 wall; // the facade, and how deep the dusk is

void main()
{
    mat3 axes = mat3(side, up, cross(side, normalize(up)));
    vec3 world = base + axes * position;
    gl_Position = projection * (view * vec4(world, 1.0));
    pair = model_and_instance;

    vec3 facing = normalize(mat3(view) * (axes * normal));
    vec3 zenith = normalize(mat3(view) * world);
    float sun_height = dot(zenith, sun);
    float day = smoothstep(-0.05, 0.55, sun_height);
    vec3 sunlight = mix(vec3(1.25, 0.55, 0.3), vec3(0.8, 0.73, 0.58), day) *
                    smoothstep(-0.08, 0.25, sun_height) * max(dot(facing, sun), 0.0);
    vec3 skylight = mix(vec3(0.17, 0.19, 0.4), vec3(0.46, 0.52, 0.66), day) *
                    (0.82 + 0.18 * dot(facing, zenith));
    // Walls darken towards the ground, which stands in for shadows.
    float open = base != vec3(0.0) && position.y < 0.0 ? 0.62 : 1.0;
    vec3 lit = color.rgb * mix(vec3(1.0), paint.rgb, color.a) * (sunlight + skylight) * open;
    vec3 haze = mix(vec3(0.12, 0.13, 0.33), vec3(0.5, 0.75, 1.0), day);
    lit = mix(lit, haze, 0.5 - 0.5 * smoothstep(-0.1, 0.5, zenith.z));

    float relief = 0.85 + 0.25 * dot(facing, sun);
    if (paint.a > 0.5)
        lit = vec3(1.0, 0.25, 0.6) * relief;
    if (pair == hovered)
        lit = vec3(1.0, 0.88, 0.15) * relief;
    surface = ghost.a > 0.0 ? vec4(ghost.rgb * relief, ghost.a) : vec4(lit, 1.0);
    wall = vec3(facade, 1.0 - day);
}
