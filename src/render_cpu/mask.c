#include "render_cpu/mask.h"

#include "frame/lines.h"
#include "render_cpu/painter.h"

// Colouring a mask costs about as much for this many pixels as the mask saves on one item.
#define PIXELS_PER_ITEM 64

static bool has_link_colors(const spg_scope *scope) {
    return scope->pipeline.style & STYLE_LINKS && scope->view[VIEW_LINK_COLORED] > 0;
}

static bool has_one_color(const spg_scope *scope) {
    if (has_link_colors(scope)) {
        return scope->pipeline.style & STYLE_FOUND_LINKS;
    }
    return !scope->columns[PROPERTY_COLOR] &&
           !spg_pipeline_changes(&scope->pipeline, PROPERTY_COLOR);
}

static bool has_small_discs(const spg_pass *pass) {
    return spg_pass_is_discs(pass) && pass->largest <= (1 << SPG_LEAST_BAND_SHIFT) - 2;
}

// Items are counted without those that have been removed, so that compacting them changes no pixel.
bool spg_mask_suits(const spg_pass *pass) {
    const spg_scope *scope = &pass->scope;
    if (!pass->count || pass->blend != SPG_BLEND_NORMAL || !has_one_color(scope) ||
        !(has_small_discs(pass) || spg_pass_is_lines(pass))) {
        return false;
    }
    const double count = scope->pipeline.style & STYLE_LINKS
                             ? pass->count
                             : (double)pass->set->live * spg_pass_group(pass);
    return count * PIXELS_PER_ITEM >= scope->view[VIEW_WIDTH] * scope->view[VIEW_HEIGHT];
}

bool spg_mask_stamps(const spg_pass *pass) {
    return has_small_discs(pass) && (pass->tone || spg_mask_suits(pass));
}

spg_color spg_mask_color(const spg_pass *pass) {
    return has_link_colors(&pass->scope) ? pass->owner->style.links.color
                                         : pass->scope.constants[PROPERTY_COLOR];
}
