#include "core/picture.h"

int main(void) {
    return run_ink_tests(paint_on_cpu, NULL, NULL);
}
