uniform vec3 sun;

in vec3 direction;

out vec4 color;

void main()
{
    vec3 towards = normalize(direction);
    vec3 sky = mix(vec3(1.0, 0.84, 0.66), vec3(0.5, 0.72, 0.86), smoothstep(-0.02, 0.24, towards.y));
    sky = mix(sky, vec3(0.16, 0.38, 0.72), smoothstep(0.12, 0.7, towards.y));

    // Streaks of cloud on a level sheet.
    vec2 sheet = towards.xz / (abs(towards.y) + 0.12);
    float cloud = sin(0.9 * sheet.x + 1.6 * sin(1.3 * sheet.y)) *
                  sin(3.1 * sheet.y + sin(1.7 * sheet.x)) + 0.14 * sin(7.0 * sheet.x + 11.0 * sheet.y);
    sky = mix(sky, vec3(1.0, 0.93, 0.86), 0.55 * smoothstep(0.35, 1.1, cloud));
    color = vec4(sky + vec3(1.0, 0.8, 0.5) * smoothstep(0.985, 1.0, dot(towards, sun)), 1.0);
}
