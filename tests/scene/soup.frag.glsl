uniform uvec2 id;

void main()
{
    upk_write(id);
}
