#include "core/picture.h"

int main(void) {
    return run_pile_tests("CPU", paint_on_cpu, RIGHT_INK, NULL, NULL);
}
