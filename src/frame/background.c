#include "frame/background.h"

#include "base/matrix.h"

static double length_of(spg_length length, double whole) {
    return length.pixels + length.fraction * whole;
}

spg_rect spg_background_place(const spg_world *world, spg_point natural) {
    const spg_background *background = &world->background;
    const bool sized = background->fit == SPG_FIT_SIZE;
    const double across =
        (sized ? length_of(background->width, world->width) : world->width) / natural.x;
    const double down =
        (sized ? length_of(background->height, world->height) : world->height) / natural.y;
    const spg_point ratios = spg_fit_ratios(background->fit, (spg_point){across, down});
    const double automatic = across > 0 || down > 0 ? SPG_MAX(across, down) : 1;
    const double width = natural.x * (across > 0 ? ratios.x : automatic);
    const double height = natural.y * (down > 0 ? ratios.y : automatic);
    const double left = length_of(background->x, world->width - width);
    const double top = length_of(background->y, world->height - height);
    return (spg_rect){left, top, left + width, top + height};
}
