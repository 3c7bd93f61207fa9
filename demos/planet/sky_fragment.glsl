in vec2 place;

uniform vec3 window;     // half its size, and its middle's height above the planet's, in radii
uniform vec2 half_units; // half its size in window units
uniform vec3 sun;

layout(location = 0) out vec4 color;

// Each square of the sky has one star, and most are too faint to see.
float starlight(vec2 at)
{
    uvec2 square = uvec2(at / 22.0);
    uint bits = (square.x * 0x9E3779B1u ^ square.y * 0x85EBCA6Bu) * 0xC2B2AE35u;
    bits = (bits ^ bits >> 15) * 0x27D4EB2Fu;
    vec3 chance = vec3(uvec3(bits >> 24, bits >> 16, bits >> 8) & 255u) / 255.0;
    float away = distance(at, (vec2(square) + 0.1 + 0.8 * chance.xy) * 22.0);
    float brightness = chance.z * chance.z * chance.z;
    return brightness * brightness * clamp(1.4 - away, 0.0, 1.0);
}

void main()
{
    vec2 from_center = place * window.xy + vec2(0.0, window.z);
    float radius = length(from_center);
    float day = smoothstep(-0.25, 0.6, dot(from_center / radius, sun.xy));
    float air = 1.0 / (1.0 + 11.0 * max(radius - 1.0, 0.0));
    air *= air;
    vec3 glow = mix(vec3(0.3, 0.14, 0.42), vec3(0.2, 0.5, 0.95), day) * air +
                mix(vec3(0.35, 0.12, 0.0), vec3(0.4, 0.33, 0.05), day) * air * air * air;
    float star = starlight((place + 1.0) * half_units) * (1.0 - air);
    color = vec4(vec3(0.015, 0.02, 0.06) + glow + star, 1.0);
}
