#include "render_cpu/method.h"

#include "frame/lines.h"
#include "render_cpu/painter.h"

// Colouring a mask costs about as much for this many pixels as the mask saves on one item.
#define MASK_PIXELS_PER_ITEM 64
// Painting from the front pays once the items' boxes cover the target this many times.
#define UNDER_DEPTH 3
#define ASSUMED_WIDTH 32 // of an item, where the bound on it is larger

static bool has_link_colors(const spg_scope *scope) {
    return scope->pipeline.style & STYLE_LINKS && scope->view[VIEW_LINK_COLORED] > 0;
}

static bool has_one_color(const spg_pass *pass) {
    const spg_scope *scope = &pass->scope;
    return has_link_colors(scope) ? scope->pipeline.style & STYLE_FOUND_LINKS
                                  : !spg_pass_varies(pass, PROPERTY_COLOR);
}

static bool has_small_discs(const spg_pass *pass) {
    return spg_pass_is_discs(pass) && pass->largest <= (1 << SPG_LEAST_BAND_SHIFT) - 2;
}

// Round items and upright sprites of their own size are painted faster than they could be skipped.
static bool is_costly(const spg_pass *pass) {
    return !spg_pass_is_round(pass) &&
           (!pass->image || spg_pass_varies(pass, PROPERTY_ROTATION) ||
            spg_pass_varies(pass, PROPERTY_SIZE) || spg_pass_varies(pass, PROPERTY_SCALE_X) ||
            pass->scope.view[VIEW_SCALE] != 1);
}

// Removed items do not count, so that compacting them changes no pixel.
spg_method spg_method_of(const spg_pass *pass) {
    const spg_scope *scope = &pass->scope;
    if (!pass->count || pass->blend != SPG_BLEND_NORMAL) {
        return SPG_METHOD_DIRECT;
    }
    const double count = scope->pipeline.style & (STYLE_LINKS | STYLE_COPIES)
                             ? pass->count
                             : (double)pass->set->live * spg_pass_group(pass);
    const double area = scope->view[VIEW_WIDTH] * scope->view[VIEW_HEIGHT];
    if (has_small_discs(pass) || spg_pass_is_lines(pass)) {
        return has_one_color(pass) && count * MASK_PIXELS_PER_ITEM >= area ? SPG_METHOD_MASK
                                                                           : SPG_METHOD_DIRECT;
    }
    const double width = SPG_MIN(pass->largest, ASSUMED_WIDTH);
    return is_costly(pass) && count * width * width >= UNDER_DEPTH * area ? SPG_METHOD_UNDER
                                                                          : SPG_METHOD_DIRECT;
}

bool spg_pass_is_stamped(const spg_pass *pass) {
    return has_small_discs(pass) && (pass->tone || spg_method_of(pass) == SPG_METHOD_MASK);
}

spg_color spg_mask_color(const spg_pass *pass) {
    return has_link_colors(&pass->scope) ? pass->owner->style.links.color
                                         : pass->scope.constants[PROPERTY_COLOR];
}
