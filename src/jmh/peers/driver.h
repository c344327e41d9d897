/* Driver I/O: native-endian floats on standard input and standard output. The first output is the CPU time. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static float *read_floats(size_t count) {
    float *values = malloc(count * sizeof(float));
    if (fread(values, sizeof(float), count, stdin) != count) {
        fprintf(stderr, "unexpected end of input while reading %zu floats\n", count);
        exit(1);
    }
    return values;
}

static void write_floats(const float *values, size_t count) {
    fwrite(values, sizeof(float), count, stdout);
}

static void write_cpu_time(clock_t ticks) {
    float seconds = (float) ticks / CLOCKS_PER_SEC;
    write_floats(&seconds, 1);
}
