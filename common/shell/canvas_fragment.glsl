in vec2 place;
flat in vec4 shape;
flat in vec4 tint;

uniform sampler2D atlas;

out vec4 color;

float box_coverage()
{
    vec2 beyond = abs(place) - shape.xy + shape.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
    float hole = shape.w > 0.0 ? clamp(0.5 - outside - shape.w, 0.0, 1.0) : 0.0;
    return clamp(0.5 - outside, 0.0, 1.0) - hole;
}

void main()
{
    float coverage = shape.z < 0.0 ? textureLod(atlas, place, 0.0).r : box_coverage();
    color = vec4(tint.rgb, tint.a * coverage);
}
