/* As a binding for another language: it reads no header, and declares what it calls. */
#include <stdint.h>

uint64_t upk_id_pair(uint32_t model, uint32_t instance);
uint32_t upk_id_model(uint64_t id);
uint32_t upk_id_instance(uint64_t id);

int main(void)
{
    uint64_t id = upk_id_pair(3, 0xFFFFFFFF);
    return !(id == (uint64_t)4 << 32 && upk_id_model(id) == 3 && upk_id_instance(id) == 0xFFFFFFFF);
}
