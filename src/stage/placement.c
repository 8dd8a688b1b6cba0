#include "stage/placement.h"

static spg_matrix view_matrix(const spg_world *world, const spg_layer_style *style) {
    const spg_rect *view = &style->view;
    if (!spg_rect_is_set(view)) {
        return (spg_matrix){1, 0, 0, 1};
    }
    const double across = world->width / (view->right - view->left);
    const double down = world->height / (view->bottom - view->top);
    const spg_point ratios = spg_fit_ratios(style->fit, (spg_point){across, down});
    spg_matrix matrix = {ratios.x, 0, 0, ratios.y};
    matrix.x = world->width / 2 - (view->left + view->right) / 2 * matrix.xx;
    matrix.y = world->height / 2 - (view->top + view->bottom) / 2 * matrix.yy;
    return matrix;
}

spg_placement spg_placement_of(const spg_world *world, const spg_layer_style *style,
                               const double *own, const double *camera) {
    const double parallax = style->has_parallax ? style->parallax : 1;
    const double layer_zoom = SPG_MAX(own[PROPERTY_SCALE_X], 0);
    const double camera_zoom = parallax == 1 ? SPG_MAX(camera[PROPERTY_SCALE_X], 0)
                                             : pow(SPG_MAX(camera[PROPERTY_SCALE_X], 0), parallax);
    const double camera_angle = -camera[PROPERTY_ROTATION] * parallax;
    const spg_point middle = {world->width / 2, world->height / 2};
    const spg_matrix plain = view_matrix(world, style);
    spg_matrix moved = plain;
    spg_matrix_turn(&moved, middle,
                    (spg_point){middle.x + own[PROPERTY_X], middle.y + own[PROPERTY_Y]}, layer_zoom,
                    own[PROPERTY_ROTATION]);
    spg_matrix_turn(&moved,
                    (spg_point){middle.x + camera[PROPERTY_X] * parallax,
                                middle.y + camera[PROPERTY_Y] * parallax},
                    middle, camera_zoom, camera_angle);
    const double size_scale = spg_rect_is_set(&style->view) ? layer_zoom : layer_zoom * camera_zoom;
    return (spg_placement){plain, moved, size_scale, own[PROPERTY_ROTATION] + camera_angle};
}
