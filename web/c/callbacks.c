#include "web.h"

SPG_IMPORT("host", "read")
spg_status spg_web_read(void *user, spg_file_kind kind, const char *path, spg_file *file);
SPG_IMPORT("host", "warn") void spg_web_warn(void *user, const char *message);
SPG_IMPORT("host", "variable") double *spg_web_variable(void *user, const char *name);
SPG_IMPORT("host", "event") void spg_web_event(spg_event event, void *user);
SPG_IMPORT("host", "ease") double spg_web_ease(double fraction, void *user);

const spg_web_callbacks *spg_web_get_callbacks(void) {
    static const spg_web_callbacks callbacks = {
        .host = {.read = spg_web_read, .warn = spg_web_warn, .variable = spg_web_variable},
        .listener = spg_web_event,
        .ease = spg_web_ease,
    };
    return &callbacks;
}
