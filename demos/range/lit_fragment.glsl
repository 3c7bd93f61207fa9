uniform sampler2D image;
uniform highp sampler2DShadow shadows;
uniform mat4 to_sun;
uniform vec3 sun, eye;
uniform vec4 paint; // alpha is how much it glows

in vec3 world;
in vec2 uv;
in vec4 tint;

out vec4 color;

float sunshine(vec3 normal)
{
    vec3 place = (to_sun * vec4(world + 0.04 * normal, 1.0)).xyz * 0.5 + 0.5;
    float lit = texture(shadows, place - vec3(0.0, 0.0, 0.0005));
    return clamp(place, 0.0, 1.0) == place ? lit : 1.0;
}

void main()
{
    vec3 normal = normalize(cross(dFdx(world), dFdy(world)));
    vec4 texel = texture(image, uv);
    vec3 light = vec3(0.78, 0.62, 0.4) * max(dot(normal, sun), 0.0) * sunshine(normal) +
                 mix(vec3(0.52, 0.42, 0.44), vec3(0.6, 0.6, 0.76), 0.5 + 0.5 * normal.y);
    if (texel.a <= 0.5)
        discard;
    vec3 surface = mix(paint.rgb, tint.rgb, tint.a);
    vec3 lit = mix(surface * texel.rgb * light, 0.2 + surface, paint.a);
    float haze = 1.0 - exp(-distance(world, eye) / 260.0);
    color = vec4(mix(lit, vec3(0.98, 0.8, 0.68), haze), 1.0);
}
