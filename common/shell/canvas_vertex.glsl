layout(location = 0) in vec4 box;  // the centre, then half the size, in pixels
layout(location = 1) in vec4 form; // the x axis, the corners' radius, the outline's thickness
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 glyph;

uniform vec2 screen;

out vec2 place;      // from the shape's centre, or for a glyph in the atlas
flat out vec4 shape; // half the size, radius, thickness; a glyph's radius is negative
flat out vec4 tint;

void main()
{
    bool is_glyph = glyph.z > 0.0;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    // A shape's soft edge needs a pixel more.
    vec2 local = (2.0 * corner - 1.0) * (box.zw + (is_glyph ? 0.0 : 1.0));
    vec2 pixel = box.xy + mat2(form.xy, -form.y, form.x) * local;
    gl_Position = vec4((2.0 * pixel / screen - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    place = is_glyph ? mix(glyph.xy, glyph.zw, corner) : local;
    shape = vec4(box.zw, is_glyph ? -1.0 : form.z, form.w);
    tint = color;
}
