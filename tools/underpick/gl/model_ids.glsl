uniform uvec2 id;
uniform uint first_primitive;

void main()
{
    upk_first_primitive = first_primitive;
    upk_write(is_cut_out() ? UPK_NONE : id);
}
