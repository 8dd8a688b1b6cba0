// Affine maps of the plane, in doubles.
#pragma once

#include <spangle/stage.h>

#define SPG_DEGREE (3.14159265358979323846 / 180)

typedef struct spg_matrix {
    double xx, xy, yx, yy, x, y;
} spg_matrix;

spg_point spg_matrix_apply(const spg_matrix *m, spg_point point);
spg_point spg_matrix_undo(const spg_matrix *m, spg_point point);
double spg_matrix_determinant(const spg_matrix *m);

// Makes `matrix` do `outer` after what it did.
void spg_matrix_follow(spg_matrix *matrix, const spg_matrix *outer);

// The same with a map that zooms and turns about `from`, and moves it to `to`.
void spg_matrix_turn(spg_matrix *matrix, spg_point from, spg_point to, double zoom, double angle);

// From the ratios that stretch a size over a box to those that fit it there, keeping their signs.
spg_point spg_fit_ratios(spg_fit fit, spg_point stretch);
