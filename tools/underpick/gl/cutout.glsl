uniform sampler2D alphas;
uniform float cutoff; // 0 if nothing is cut out

in vec3 cutout; // u, v and alpha

// An alpha equal to the cutoff is kept, though interpolation may leave it a trace below.
bool is_cut_out()
{
    return cutoff > 0.0 && cutout.z * textureLod(alphas, cutout.xy, 0.0).r < cutoff * 0.999999;
}
