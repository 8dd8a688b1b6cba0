// The message of a failed call.
#pragma once

#include <spangle/base.h>

typedef struct spg_error {
    char text[512];
} spg_error;

#if defined(__MINGW32__) && !defined(__clang__) // where `printf` names a dialect older than C99
#define SPG_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#else
#define SPG_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#endif

// Returns the status of `call` from the enclosing function unless it is SPG_OK.
#define SPG_TRY(call)                                                                              \
    do {                                                                                           \
        const spg_status tried_ = (call);                                                          \
        if (tried_ != SPG_OK) {                                                                    \
            return tried_;                                                                         \
        }                                                                                          \
    } while (0)

// The browser build formats only %s, %.*s, %c, %d, %u, %g and %.10g.
SPG_PRINTF(2) void spg_error_set(spg_error *error, const char *format, ...);

// Puts text in front of the message, as a caller that knows more of the place does.
SPG_PRINTF(2) void spg_error_prefix(spg_error *error, const char *format, ...);

// Sets the message and gives the status, in a form that lets analysers see which one.
#define SPG_FAIL(error, status, ...) (spg_error_set(error, __VA_ARGS__), status)
#define SPG_INVALID(error, ...) SPG_FAIL(error, SPG_ERROR_INVALID, __VA_ARGS__)
