#include "base/matrix.h"

#include <math.h>

spg_point spg_matrix_apply(const spg_matrix *m, spg_point point) {
    return (spg_point){m->xx * point.x + m->yx * point.y + m->x,
                       m->xy * point.x + m->yy * point.y + m->y};
}

double spg_matrix_determinant(const spg_matrix *m) {
    return m->xx * m->yy - m->xy * m->yx;
}

spg_point spg_matrix_undo(const spg_matrix *m, spg_point point) {
    const double x = point.x - m->x;
    const double y = point.y - m->y;
    return (spg_point){(m->yy * x - m->yx * y) / spg_matrix_determinant(m),
                       (m->xx * y - m->xy * x) / spg_matrix_determinant(m)};
}

void spg_matrix_follow(spg_matrix *matrix, const spg_matrix *outer) {
    const spg_matrix turn = {outer->xx, outer->xy, outer->yx, outer->yy};
    const spg_point x = spg_matrix_apply(&turn, (spg_point){matrix->xx, matrix->xy});
    const spg_point y = spg_matrix_apply(&turn, (spg_point){matrix->yx, matrix->yy});
    const spg_point shift = spg_matrix_apply(outer, (spg_point){matrix->x, matrix->y});
    *matrix = (spg_matrix){x.x, x.y, y.x, y.y, shift.x, shift.y};
}

void spg_matrix_turn(spg_matrix *matrix, spg_point from, spg_point to, double zoom, double angle) {
    const double cosine = angle == 0 ? zoom : cos(angle * SPG_DEGREE) * zoom;
    const double sine = angle == 0 ? 0 : sin(angle * SPG_DEGREE) * zoom;
    matrix->x -= from.x;
    matrix->y -= from.y;
    spg_matrix_follow(matrix, &(spg_matrix){cosine, sine, -sine, cosine, to.x, to.y});
}

spg_point spg_fit_ratios(spg_fit fit, spg_point stretch) {
    if (fit != SPG_FIT_CONTAIN && fit != SPG_FIT_COVER) {
        return stretch;
    }
    const bool is_narrower = fabs(stretch.x) < fabs(stretch.y);
    const double ratio = is_narrower == (fit == SPG_FIT_CONTAIN) ? stretch.x : stretch.y;
    return (spg_point){copysign(ratio, stretch.x), copysign(ratio, stretch.y)};
}
