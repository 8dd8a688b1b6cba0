// Frames as they are, on standard output.
#include "report.h"
#include "sink.h"

#include <unistd.h>

static bool open_raw(sink *out) {
    (void)out;
    return !isatty(STDOUT_FILENO) || FAIL("raw frames are not for a terminal; pipe them somewhere");
}

static bool write_raw(sink *out, uint32_t index, packet pixels) {
    (void)out;
    (void)index;
    return packet_send(pixels, STDOUT_FILENO) || report_unwritable("standard output");
}

const writer raw_writer = {.open = open_raw, .write = write_raw};
