#include "rate.h"

#include <math.h>

double rate_value(rate fps) {
    return (double)fps.frames / fps.seconds;
}

double rate_time(rate fps, uint32_t frame) {
    return frame * 1000.0 * fps.seconds / fps.frames;
}

double rate_count(rate fps, double duration) {
    const double slack = 1e-3; // so that 333.3334 ms at 30 a second is 10 frames
    return fmax(1, ceil(duration * rate_value(fps) / 1000 - slack));
}
