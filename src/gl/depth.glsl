// Writes 24 bits of depth as red, green and blue, the lowest byte first. For GLSL 1.20 and later.

#if __VERSION__ >= 130
#define attribute in
#define texture2D texture
#endif

#ifdef VERTEX
attribute vec4 corner;

void main()
{
    gl_Position = corner;
}
#else

#ifdef GL_ES
precision highp float;
precision highp sampler2D;
#endif

#if __VERSION__ >= 130
out vec4 color;
#else
#define color gl_FragColor
#endif

uniform sampler2D depths;
uniform vec3 size; // of `depths`, in x and y

void main()
{
    const float most = 16777215.0;
    float steps = min(floor(texture2D(depths, gl_FragCoord.xy / size.xy).r * most + 0.5), most);
    vec3 bytes = mod(floor(steps / vec3(1.0, 256.0, 65536.0)), 256.0);
    color = vec4(bytes / 255.0, 1.0);
}
#endif
