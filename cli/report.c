#include "report.h"

#include <spangle/stage.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool report_is_terminal(void) {
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    (void)fputs(report_is_terminal() ? "\r\033[Kspangle: " : "spangle: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
}

bool report_status(const spg_stage *stage, spg_status status) {
    return status == SPG_OK || FAIL("%s", stage ? spg_stage_error(stage) : spg_status_text(status));
}

bool report_flush(void) {
    return (fflush(stdout) == 0 && !ferror(stdout)) || report_unwritable("standard output");
}
