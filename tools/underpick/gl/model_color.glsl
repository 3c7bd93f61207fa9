uniform vec3 color;

void main()
{
    upk_write_color(color, is_cut_out() ? 0.0 : 1.0, 0.5);
}
