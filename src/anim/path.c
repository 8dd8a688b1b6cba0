#include "anim/path.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

#define HALF_TURN 3.141592653589793

// The line strays from a curve by at most this share of the path's extent, and these many units.
#define RELATIVE_TOLERANCE 2e-5
#define ABSOLUTE_TOLERANCE 0.05

typedef struct pen {
    spg_path *path; // NULL while points are only counted
    const char *text, *at;
    double tolerance;
    double count; // of points
    double distance;
    double extent;
    spg_point first;   // of the path
    spg_point start;   // of the subpath
    spg_point here;    // where the last command ended
    spg_point control; // its last control point, mirrored through `here`
    char family;       // of that command: 'c' for cubic curves, 'q' for quadratic ones
    bool lifted;       // no point of the subpath has been added yet
} pen;

static double length_of(double x, double y) {
    return sqrt(x * x + y * y);
}

static double distance(spg_point a, spg_point b) {
    return length_of(b.x - a.x, b.y - a.y);
}

static void add_point(pen *p, spg_point point) {
    p->first = p->count ? p->first : point;
    p->extent = SPG_MAX(p->extent, distance(p->first, point));
    if (p->path) {
        p->path->points[p->path->count++] = (spg_path_point){point.x, point.y, p->distance};
    }
    p->count++;
}

// `extra` is how much longer the path is than that line.
static void line_to(pen *p, spg_point point, double extra) {
    if (p->lifted) {
        add_point(p, p->here);
    }
    p->lifted = false;
    p->distance += distance(p->here, point) + extra;
    p->here = point;
    add_point(p, point);
}

// A curve from the pen, as t goes from 0 to 1: a cubic one, or an arc of an ellipse.
typedef struct curve {
    spg_point points[4]; // the cubic's; or the ellipse's centre and its two half axes
    double from, sweep;  // the arc's angles; a sweep of 0 for a cubic
} curve;

static spg_point point_on(const curve *c, double t) {
    const double s = 1 - t;
    const double angle = c->from + c->sweep * t;
    const double cubic[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
    const double *weights = c->sweep == 0 ? cubic : (double[]){1, cos(angle), sin(angle), 0};
    spg_point point = {0};
    for (int i = 0; i < 4; i++) {
        point.x += weights[i] * c->points[i].x;
        point.y += weights[i] * c->points[i].y;
    }
    return point;
}

// `bend` is a bound on its second derivative. While points are only counted, two pieces stand for
// them all. A piece is longer than its chord, by 4/3 of what going through its middle adds.
static void follow(pen *p, const curve *c, double bend, spg_point end) {
    const double wanted = SPG_MAX(ceil(sqrt(bend / (8 * p->tolerance))), 2);
    const uint32_t pieces = p->path ? (uint32_t)wanted : 2;
    p->count += wanted - pieces;
    for (uint32_t i = 1; i <= pieces; i++) {
        const spg_point middle = point_on(c, (i - 0.5) / pieces);
        const spg_point next = i < pieces ? point_on(c, (double)i / pieces) : end;
        const double detour =
            distance(p->here, middle) + distance(middle, next) - distance(p->here, next);
        line_to(p, next, SPG_MAX(detour, 0) * 4 / 3);
    }
}

static void curve_to(pen *p, spg_point b, spg_point c, spg_point d) {
    const spg_point a = p->here;
    const double bend = 6 * SPG_MAX(length_of(a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y),
                                    length_of(b.x - 2 * c.x + d.x, b.y - 2 * c.y + d.y));
    follow(p, &(curve){{a, b, c, d}}, bend, d);
}

// `given` is both radii, the tilt in degrees and the two flags. The work is done where the ellipse
// is the unit circle.
static void arc_to(pen *p, const double *given, spg_point end) {
    const spg_point middle = {(p->here.x + end.x) / 2, (p->here.y + end.y) / 2};
    const spg_point tilt = {cos(given[2] * HALF_TURN / 180), sin(given[2] * HALF_TURN / 180)};
    spg_point radii = {fabs(given[0]), fabs(given[1])};
    spg_point half = {((end.x - middle.x) * tilt.x + (end.y - middle.y) * tilt.y) / radii.x,
                      ((end.y - middle.y) * tilt.x - (end.x - middle.x) * tilt.y) / radii.y};
    double reach = length_of(half.x, half.y);
    if (!(reach > 1e-12 && reach < 1e12)) { // it has no radius, or ends where it begins
        line_to(p, end, 0);
        return;
    }
    if (reach > 1) { // the ellipse grows until it spans the two ends
        radii = (spg_point){radii.x * reach, radii.y * reach};
        half = (spg_point){half.x / reach, half.y / reach};
        reach = 1;
    }
    const double direction = given[4] != 0 ? 1 : -1;
    const double depth = sqrt(1 - reach * reach) * (given[3] != 0 ? -1 : 1);
    const spg_point centre = {-half.y * direction * depth / reach,
                              half.x * direction * depth / reach};
    const double from = atan2(-half.y - centre.y, -half.x - centre.x);
    const double sweep = 2 * atan2(reach, depth) * direction;
    const spg_point across = {radii.x * tilt.x, radii.x * tilt.y};
    const spg_point down = {-radii.y * tilt.y, radii.y * tilt.x};
    const spg_point origin = {middle.x + centre.x * across.x + centre.y * down.x,
                              middle.y + centre.x * across.y + centre.y * down.y};
    follow(p, &(curve){{origin, across, down}, from, sweep},
           SPG_MAX(radii.x, radii.y) * sweep * sweep, end);
}

static spg_point two_thirds(spg_point from, spg_point to) {
    return (spg_point){(from.x + 2 * to.x) / 3, (from.y + 2 * to.y) / 3};
}

// `numbers` are absolute, and `count` of them are given.
static void draw(pen *p, char command, const double *numbers, uint32_t count) {
    const spg_point here = p->here;
    const spg_point opening = {numbers[0], numbers[1]};
    const spg_point end =
        count < 2 ? p->start : (spg_point){numbers[count - 2], numbers[count - 1]};
    const bool cubic = command == 'c' || command == 's';
    const bool quadratic = command == 'q' || command == 't';
    const char family = (char)(cubic * 'c' + quadratic * 'q');
    const spg_point smooth = family == p->family ? p->control : here;
    spg_point control = command == 't' ? smooth : opening;
    if (cubic) {
        control = (spg_point){numbers[count - 4], numbers[count - 3]};
        curve_to(p, command == 's' ? smooth : opening, control, end);
    } else if (quadratic) {
        curve_to(p, two_thirds(here, control), two_thirds(end, control), end);
    } else if (command == 'a') {
        arc_to(p, numbers, end);
    } else if (command == 'm') {
        p->here = p->start = end;
        p->lifted = true;
    } else if (count == 1) {
        line_to(p,
                command == 'h' ? (spg_point){numbers[0], here.y} : (spg_point){here.x, numbers[0]},
                0);
    } else {
        line_to(p, end, 0);
    }
    p->family = family;
    p->control = (spg_point){2 * end.x - control.x, 2 * end.y - control.y};
}

static spg_status refuse(pen *p, const char *expected, spg_error *error) {
    spg_text_skip(&p->at, "");
    return SPG_INVALID(error, ", column %u: expected %s", (uint32_t)(p->at - p->text) + 1,
                       expected);
}

// `kinds` has a letter for each number: x, y, f for a flag, or n for another.
static spg_status read_numbers(pen *p, const char *kinds, bool relative, double *numbers,
                               spg_error *error) {
    for (uint32_t i = 0; kinds[i]; i++) {
        if (kinds[i] == 'f') {
            numbers[i] = spg_text_skip(&p->at, "1");
            if (numbers[i] == 0 && !spg_text_skip(&p->at, "0")) {
                return refuse(p, "an arc's flag, 0 or 1", error);
            }
        } else if (!spg_text_number(&p->at, &numbers[i]) || !(fabs(numbers[i]) < 1e20)) {
            return refuse(p, fabs(numbers[i]) < 1e20 ? "a number" : "a number below 1e20", error);
        }
        if (relative && kinds[i] >= 'x') {
            numbers[i] += kinds[i] == 'x' ? p->here.x : p->here.y;
        }
        spg_text_skip(&p->at, ",");
    }
    return SPG_OK;
}

// Numbers with no letter before them repeat the last command, except that a move goes on as lines.
static spg_status trace(pen *p, spg_error *error) {
    static const char commands[] = "zmlhvcsqta";
    static const char kinds[][8] = {"",       "xy",   "xy",   "x",  "y",
                                    "xyxyxy", "xyxy", "xyxy", "xy", "nnnffxy"};
    const char *command = NULL;
    bool relative = false;
    do {
        spg_text_skip(&p->at, "");
        const char *named = *p->at ? strchr(commands, spg_text_lower(*p->at)) : NULL;
        if (!command && (!named || *named != 'm')) {
            return refuse(p, "M, with which a path begins", error);
        }
        if (named) {
            relative = *p->at++ >= 'a';
            command = named;
        } else if (*command == 'z' || !strchr("+-.0123456789", *p->at)) {
            return refuse(p, "one of the commands M, L, H, V, C, S, Q, T, A and Z", error);
        }
        double numbers[7] = {0};
        SPG_TRY(read_numbers(p, kinds[command - commands], relative, numbers, error));
        draw(p, *command, numbers, (uint32_t)strlen(kinds[command - commands]));
        command += *command == 'm';
        if (p->tolerance == INFINITY && p->count > SPG_MAX_KEYS) {
            return SPG_FAIL(error, SPG_ERROR_LIMIT, ": is past the limit of %u points",
                            SPG_MAX_KEYS);
        }
    } while (!spg_text_is_blank(p->at));
    if (p->count == 0) {
        add_point(p, p->here);
    }
    return SPG_OK;
}

// A first trace finds the path's extent, and further ones a tolerance at which its points fit.
spg_status spg_path_read(spg_path *path, spg_memory *memory, const char *text) {
    *path = (spg_path){0};
    pen p = {NULL, text, text, INFINITY};
    SPG_TRY(trace(&p, &memory->error));
    double tolerance = SPG_MAX(SPG_MIN(p.extent * RELATIVE_TOLERANCE, ABSOLUTE_TOLERANCE), 1e-30);
    for (;;) {
        p = (pen){NULL, text, text, tolerance};
        SPG_TRY(trace(&p, &memory->error));
        const double excess = p.count / SPG_MAX_KEYS;
        if (excess <= 1) {
            break;
        }
        tolerance *= SPG_MAX(excess * excess, 4);
    }
    path->points = spg_memory_take(memory, (size_t)p.count, sizeof *path->points);
    p = (pen){path, text, text, tolerance};
    return path->points ? trace(&p, &memory->error) : SPG_ERROR_MEMORY;
}

spg_key *spg_path_make_keys(const spg_path *path, spg_memory *memory, double duration) {
    const double length = path->points[path->count - 1].distance;
    spg_key *keys = spg_memory_take(memory, path->count, 2 * sizeof *keys);
    for (uint32_t i = 0; keys && i < path->count; i++) {
        const spg_path_point *point = &path->points[i];
        const double time = length > 0 ? point->distance / length * duration : 0;
        keys[i] = (spg_key){time, spg_value_constant(point->x)};
        keys[path->count + i] = (spg_key){time, spg_value_constant(point->y)};
    }
    return keys;
}
