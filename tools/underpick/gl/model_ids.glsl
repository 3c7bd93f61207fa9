uniform uvec2 id;

void main()
{
    upk_write(is_cut_out() ? UPK_NONE : id);
}
