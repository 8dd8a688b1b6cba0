#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

const char *spg_status_text(spg_status status) {
#define TEXT(name, text) text,
    static const char *const texts[] = {SPG_STATUSES(TEXT)};
#undef TEXT
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}

void spg_error_set(spg_error *error, const char *format, ...) {
    spg_error next; // an argument may be the old message
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(next.text, sizeof next.text, format, arguments);
    va_end(arguments);
    *error = next;
}

void spg_error_prefix(spg_error *error, const char *format, ...) {
    spg_error place;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place.text, sizeof place.text, format, arguments);
    va_end(arguments);
    spg_error_set(error, "%s%s", place.text, error->text);
}
