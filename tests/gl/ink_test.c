#include "gl/context.h"

int main(void) {
    return run_ink_tests(paint_on_gl, open_context, close_context);
}
