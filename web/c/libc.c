// The large parts of the C library that JavaScript already has.
#include "web.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define FROM_MATH(name)                                                                            \
    SPG_IMPORT("Math", #name) double spg_web_##name(double x);                                     \
    double name(double x) {                                                                        \
        return spg_web_##name(x);                                                                  \
    }

#define FROM_MATH_2(name)                                                                          \
    SPG_IMPORT("Math", #name) double spg_web_##name(double x, double y);                           \
    double name(double x, double y) {                                                              \
        return spg_web_##name(x, y);                                                               \
    }

FROM_MATH(sin)
FROM_MATH(cos)
FROM_MATH(exp)
FROM_MATH(log10)
FROM_MATH_2(pow)
FROM_MATH_2(atan2)

double exp2(double x) {
    return spg_web_pow(2, x);
}

SPG_IMPORT("libc", "format")
int spg_web_format(char *text, size_t size, const char *format, va_list arguments);

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved.
int vsnprintf(char *restrict text, size_t size, const char *restrict format, va_list arguments) {
    return spg_web_format(text, size, format, arguments);
}

// The C library's own is a long loop, built without the instruction that this compiles to.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    return __builtin_memcpy(to, from, size);
}
