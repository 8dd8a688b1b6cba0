#include "stage/placement.h"

// The sides move as linearly as the items do, so an item that is inside both views never leaves.
// An ease that overshoots could turn the view inside out, so the view stops at its goal.
spg_view_axis spg_view_axis_of(const spg_layer_data *layer, const double *own, uint32_t axis) {
    const spg_rect *view = &layer->style.view;
    const spg_view_axis *from = &layer->glide.from[axis];
    const double first = axis == PROPERTY_X ? view->left : view->top;
    const double second = axis == PROPERTY_X ? view->right : view->bottom;
    const bool moves = layer->style.data_view.on && layer->glide.instance;
    const double left = moves ? SPG_UNIT(own[PROPERTY_GLIDE]) : 0;
    const double middle = (first + second) / 2;
    return (spg_view_axis){middle + (from->middle - middle) * left,
                           (second - first) * (1 - left) +
                               copysign(from->width, second - first) * left};
}

static spg_matrix view_matrix(const spg_world *world, const spg_layer_data *layer,
                              const double *own) {
    if (!spg_rect_is_set(&layer->style.view)) {
        return (spg_matrix){1, 0, 0, 1};
    }
    const spg_view_axis x = spg_view_axis_of(layer, own, PROPERTY_X);
    const spg_view_axis y = spg_view_axis_of(layer, own, PROPERTY_Y);
    const spg_point ratios = spg_fit_ratios(
        layer->style.fit, (spg_point){world->width / x.width, world->height / y.width});
    spg_matrix matrix = {ratios.x, 0, 0, ratios.y};
    matrix.x = world->width / 2 - x.middle * matrix.xx;
    matrix.y = world->height / 2 - y.middle * matrix.yy;
    return matrix;
}

spg_placement spg_placement_of(const spg_world *world, const spg_layer_data *layer,
                               const double *own, const double *camera) {
    const spg_layer_style *style = &layer->style;
    const double parallax = style->has_parallax ? style->parallax : 1;
    const double layer_zoom = SPG_MAX(own[PROPERTY_SCALE_X], 0);
    const double camera_zoom = parallax == 1 ? SPG_MAX(camera[PROPERTY_SCALE_X], 0)
                                             : pow(SPG_MAX(camera[PROPERTY_SCALE_X], 0), parallax);
    const double camera_angle = -camera[PROPERTY_ROTATION] * parallax;
    const spg_point middle = {world->width / 2, world->height / 2};
    const spg_matrix plain = view_matrix(world, layer, own);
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
