#include "support/check.h"

#include "support/message.h"

#include <stdlib.h>

spg_stage *stage;

void check_status(spg_status got, spg_status wanted, const char *part, const char *file, int line) {
    if (got != wanted || (*part && !strstr(spg_stage_error(stage), part))) {
        print_error("wanted %s \"%s\", got %s \"%s\"\n", spg_status_text(wanted), part,
                    spg_status_text(got), spg_stage_error(stage));
        _fail(file, line);
    }
    if (got != SPG_OK) {
        clear_message(stage);
    }
}

void check_near(double got, double wanted, double slack, const char *file, int line) {
    if (got != wanted && !(fabs(got - wanted) <= slack)) {
        print_error("%.12g is not within %g of %.12g\n", got, slack, wanted);
        _fail(file, line);
    }
}

void check_color(spg_color got, spg_color wanted, int slack, const char *file, int line) {
    for (int shift = 0; shift < 32; shift += 8) {
        if (abs((int)(got >> shift & 255) - (int)(wanted >> shift & 255)) > slack) {
            print_error("ABGR %08x is not within %d of %08x\n", got, slack, wanted);
            _fail(file, line);
        }
    }
}

spg_color rgba(double red, double green, double blue, double alpha) {
    return (spg_color)lround(red) | (spg_color)lround(green) << 8 | (spg_color)lround(blue) << 16 |
           (spg_color)lround(alpha) << 24;
}
