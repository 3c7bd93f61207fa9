// The fragment shader's side of a colour pass, for any version of GLSL.

#ifdef GL_ES
precision mediump float;
#endif

#if __VERSION__ >= 130
out vec4 upk_out_color;
#else
#define upk_out_color gl_FragColor
#endif

// `color` comes from upk_gl_color. The fragment counts if its alpha is above the cutoff.
void upk_write_color(vec3 color, float alpha, float cutoff)
{
    if (alpha <= cutoff)
        discard;
    upk_out_color = vec4(color, 1.0);
}
