#include "bridges/tinyobj.h"

#include <istream>
#include <tiny_obj_loader.h>

namespace
{

class statement_stream : public std::streambuf
{
  public:
    explicit statement_stream(tinyobj_calls given) : calls(given)
    {
    }

  private:
    tinyobj_calls calls;

    int_type underflow() override
    {
        size_t length = 0;
        char *text = calls.next(calls.user, &length);
        if (text == nullptr)
            return traits_type::eof();
        setg(text, text, text + length);
        return traits_type::to_int_type(*text);
    }
};

const tinyobj_calls &calls_of(void *user)
{
    return *static_cast<const tinyobj_calls *>(user);
}

} // namespace

void tinyobj_parse(tinyobj_calls calls)
{
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void *user, double x, double y, double z, double w) {
        calls_of(user).vertex(calls_of(user).user, x, y, z, w);
    };
    callbacks.texcoord_cb = [](void *user, double u, double v, double) {
        calls_of(user).uv(calls_of(user).user, u, v);
    };
    callbacks.index_cb = [](void *user, tinyobj::index_t *corners, int count) {
        for (int i = 0; i < count; i++)
            calls_of(user).corner(calls_of(user).user, corners[i].vertex_index,
                                  corners[i].texcoord_index);
    };
    statement_stream statements(calls);
    std::istream stream(&statements);
    tinyobj::LoadObjWithCallback(stream, callbacks, &calls);
}
