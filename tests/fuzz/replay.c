/* Stands in for libFuzzer in the other builds, so that each target is also a quick test. It runs
 * the files that it is given, and then seeded noise. */
#include "common/random.h"
#include "fuzz.h"

#include <stdio.h>

enum {
    ROUNDS = 500,
    NOISE_SIZE = 2000
};

int main(int count, char **paths)
{
    static uint8_t data[1 << 16];
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        REQUIRE(file);
        LLVMFuzzerTestOneInput(data, fread(data, 1, sizeof data, file));
        fclose(file);
    }
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < NOISE_SIZE; i++)
            data[i] = (uint8_t)random_bits(&seed);
        LLVMFuzzerTestOneInput(data, NOISE_SIZE);
    }
    return 0;
}
