#include "frame/pass.h"

#include "frame/background.h"
#include "stage/placement.h"
#include "tracks/sample.h"

// While a layer's 0, 0 lies nearer to the canvas than this many pixels, floats place its items to
// within a few hundredths of one.
#define NEAR 65536.0

// `plain` is the layer's view alone, and `moved` the same under the layer's transform and the
// camera. Zoomed out, the edges are further apart, and a scattered layer is spread to reach them.
static void set_wrap(spg_pass *pass, const spg_world *world, const spg_layer_data *layer,
                     const spg_matrix *plain, const spg_matrix *moved, double size_scale) {
    const spg_point middle = {world->width / 2, world->height / 2};
    const spg_point shown = spg_matrix_undo(moved, middle);
    const spg_point usual = spg_matrix_undo(plain, middle);
    const spg_rect *rect = &layer->style.wrap_rect;
    const bool edges = layer->style.wrap == SPG_WRAP_EDGES;
    const double zoom = sqrt(fabs(spg_matrix_determinant(moved) / spg_matrix_determinant(plain)));
    const double widening = edges && zoom < 1 ? 1 / zoom : 1;
    const double spread = layer->items.scattered ? widening : 1;
    pass->scope.view[VIEW_WRAP_SPREAD] = (float)spread;
    for (uint32_t axis = 0; axis < 2; axis++) {
        float *view = pass->scope.view + axis;
        const double pixel = 1 / fabs(axis ? plain->yy : plain->xx);
        const double low = axis ? rect->top : rect->left;
        const double high = axis ? rect->bottom : rect->right;
        const double centre = axis ? usual.y : usual.x;
        const double size =
            edges ? (axis ? world->height : world->width) * pixel * widening : fabs(high - low);
        const double offset = edges ? 0 : (low + high) / 2 - centre;
        view[VIEW_WRAP_START] =
            (float)((axis ? shown.y : shown.x) - view[VIEW_MARK] + offset - size / 2);
        view[VIEW_WRAP_SIZE] = (float)size;
        view[VIEW_WRAP_SHIFT] = (float)((centre - view[VIEW_MARK]) * (1 - spread));
        // Three quarters of its size clears a square item at any angle.
        view[VIEW_WRAP_MARGIN] = edges ? (float)(0.75 * pixel * size_scale / zoom) : 0;
    }
    pass->scope.pipeline.style |= STYLE_WRAP;
}

// Where floats would not do, positions are measured from a mark that lies in view.
static void set_matrix(spg_scope *scope, const spg_matrix *m) {
    const spg_point corner = spg_matrix_undo(m, (spg_point){0, 0});
    const bool precise = fabs(m->x) + fabs(m->y) > NEAR && fabs(corner.x) + fabs(corner.y) < 1e30;
    float *view = scope->view;
    view[VIEW_MARK] = precise ? (float)corner.x : 0;
    view[VIEW_MARK + 1] = precise ? (float)corner.y : 0;
    view[VIEW_MARK_REST] = precise ? (float)(corner.x - view[VIEW_MARK]) : 0;
    view[VIEW_MARK_REST + 1] = precise ? (float)(corner.y - view[VIEW_MARK + 1]) : 0;
    const spg_point mark =
        spg_matrix_apply(m, (spg_point){(double)view[VIEW_MARK] + view[VIEW_MARK_REST],
                                        (double)view[VIEW_MARK + 1] + view[VIEW_MARK_REST + 1]});
    view[VIEW_XX] = (float)m->xx;
    view[VIEW_XY] = (float)m->xy;
    view[VIEW_YX] = (float)m->yx;
    view[VIEW_YY] = (float)m->yy;
    view[VIEW_X] = (float)mark.x;
    view[VIEW_Y] = (float)mark.y;
    scope->pipeline.style =
        (scope->pipeline.style & ~STYLE_PRECISE) | (precise ? STYLE_PRECISE : 0);
}

// Half the width below which a shape would flicker. A square's coverage is exact from one pixel.
static float thinnest_of(spg_shape shape) {
    if (shape == SPG_SHAPE_SQUARE) {
        return 0.5F;
    }
    return shape == SPG_SHAPE_GLOW ? 1.5F : 1;
}

// Gives the pass its items, and all of its view that follows from its matrix.
static void begin_pass(spg_pass *pass, const spg_canvas *canvas, const spg_set *set,
                       spg_shape shape, double scale) {
    spg_scope *scope = &pass->scope;
    spg_scope_of_set(scope, &canvas->world->timeline, set);
    spg_matrix_follow(&pass->matrix, &canvas->fit);
    set_matrix(scope, &pass->matrix);
    scope->view[VIEW_SCALE] = (float)(scale * sqrt(spg_matrix_determinant(&canvas->fit)));
    scope->view[VIEW_WIDTH] = (float)canvas->width;
    scope->view[VIEW_HEIGHT] = (float)canvas->height;
    scope->view[VIEW_OPACITY] = 1;
    scope->view[VIEW_THINNEST] = thinnest_of(shape);
    scope->view[VIEW_ANCHOR_X] = scope->view[VIEW_ANCHOR_Y] = 0.5F;
    scope->view[VIEW_LENS] = scope->view[VIEW_LENS + 3] = 1;
    scope->pipeline.shape = shape;
    scope->pipeline.style |= shape <= SPG_SHAPE_GLOW && !set->bounds.stretched ? STYLE_ROUND : 0;
    pass->set = set;
    pass->count = spg_set_turn_count(set);
    pass->largest = scope->reach = INFINITY;
}

static void set_push(spg_pass *pass, const spg_canvas *canvas, const spg_layer_style *style) {
    float *view = pass->scope.view;
    const double ratio = sqrt(spg_matrix_determinant(&canvas->fit));
    const spg_point point = spg_matrix_apply(
        &canvas->fit, (spg_point){canvas->pointer[PROPERTY_X], canvas->pointer[PROPERTY_Y]});
    view[VIEW_PUSH_X] = (float)point.x;
    view[VIEW_PUSH_Y] = (float)point.y;
    view[VIEW_PUSH_RADIUS] = (float)(style->push.radius * ratio);
    view[VIEW_PUSH_DISTANCE] =
        (float)(style->push.distance * ratio * canvas->pointer[PROPERTY_STRENGTH]);
    pass->scope.pipeline.style |= STYLE_PUSH;
}

// Formulas see the pointer in the layer's units, and headings are angles under its `plain` view.
static void set_motion(spg_pass *pass, const spg_canvas *canvas, const spg_layer_style *style,
                       const spg_matrix *plain, const spg_matrix *moved) {
    spg_pipeline *pipeline = &pass->scope.pipeline;
    float *view = pass->scope.view;
    if (pipeline->formulas && spg_matrix_determinant(moved) != 0) {
        spg_matrix to_stage = *moved;
        spg_matrix_follow(&to_stage, &canvas->host);
        const spg_point pointer = spg_matrix_undo(
            &to_stage, (spg_point){canvas->pointer[PROPERTY_X], canvas->pointer[PROPERTY_Y]});
        view[VIEW_STAGE + 2] = (float)pointer.x;
        view[VIEW_STAGE + 3] = (float)pointer.y;
    }
    if (!spg_pipeline_moves(pipeline)) {
        return;
    }
    view[VIEW_UNIT] = pipeline->style & STYLE_COPIES ? 1 : (float)plain->xx;
    view[VIEW_UNIT + 1] = pipeline->style & STYLE_COPIES ? 1 : (float)plain->yy;
    view[VIEW_STRETCH] = (float)(style->stretch * SPG_TICKS_PER_MS);
    pipeline->style |= style->orient == SPG_ORIENT_MOTION ? STYLE_ORIENT : 0;
    if (style->stretch > 0) {
        pipeline->style = (pipeline->style | STYLE_STRETCH) & ~STYLE_ROUND;
        pass->largest = pass->scope.reach = INFINITY;
    }
}

// Gives the angle by which the host's transform turns items. One that also mirrors, stretches or
// skews them becomes the pass's lens instead, and only a mirror leaves discs round.
static double follow_host(spg_pass *pass, const spg_matrix *host) {
    const double scale = sqrt(fabs(spg_matrix_determinant(host)));
    const double slack = scale * 1e-6;
    if (scale == 0 || fabs(host->xx - host->yy) + fabs(host->xy + host->yx) <= slack) {
        return host->xy == 0 && host->xx > 0 ? 0 : atan2(host->xy, host->xx) / SPG_DEGREE;
    }
    const double lens[] = {host->xx, host->xy, host->yx, host->yy};
    for (size_t i = 0; i < SPG_COUNT_OF(lens); i++) {
        pass->scope.view[VIEW_LENS + i] = (float)(lens[i] / scale);
    }
    pass->scope.pipeline.style |= STYLE_LENS;
    if (fabs(host->xx + host->yy) + fabs(host->xy - host->yx) > slack) {
        pass->scope.pipeline.style &= ~STYLE_ROUND;
    }
    return 0;
}

// The margin covers soft edges, and items that are drawn thicker than they are.
static void set_reach(spg_pass *pass) {
    const float *view = pass->scope.view;
    const spg_image_data *image = pass->image;
    const float offset = fabsf(view[VIEW_ANCHOR_X] - 0.5F) + fabsf(view[VIEW_ANCHOR_Y] - 0.5F);
    const float widths =
        image ? image->reach / image->narrowest * (1 + 2 * offset) : 0.75F + offset;
    pass->largest =
        spg_bounds_width(&pass->set->bounds, pass->scope.shared_count + pass->scope.slot_count) *
        (pass->owner->part.of ? SPG_MAX(pass->owner->part.largest_scale, 1) : 1) * view[VIEW_SCALE];
    // The bounds allow for the default size, which a layer of one size does not use.
    if (!image && !spg_pass_varies(pass, PROPERTY_SIZE)) {
        const float share =
            spg_bits_float(pass->scope.constants[PROPERTY_SIZE]) / pass->set->bounds.size;
        pass->largest *= share > 0 && share < 1 ? share : 1;
    }
    const float *lens = view + VIEW_LENS;
    const float magnification =
        SPG_MAX(fabsf(lens[0]) + fabsf(lens[2]), fabsf(lens[1]) + fabsf(lens[3]));
    pass->scope.reach =
        (pass->largest * widths + 4) * magnification + fabsf(view[VIEW_PUSH_DISTANCE]);
}

// The corners of a star and a triangle are mitred, and so reach further than the outline is wide.
static void set_stroke(spg_pass *pass, const spg_layer_style *style) {
    float *view = pass->scope.view;
    static const float mitres[] = {[SPG_SHAPE_CIRCLE] = 1,
                                   [SPG_SHAPE_GLOW] = 1,
                                   [SPG_SHAPE_SQUARE] = 1,
                                   [SPG_SHAPE_STAR] = 2.61F,
                                   [SPG_SHAPE_TRIANGLE] = 2};
    view[VIEW_STROKE_RADIUS] = (float)SPG_MIN(style->stroke.width / 2 * view[VIEW_SCALE], 1e4);
    view[VIEW_STROKE_REACH] = view[VIEW_STROKE_RADIUS] * mitres[style->shape];
    for (uint32_t i = 0; i < 4; i++) {
        view[VIEW_STROKE_COLOR + i] = (float)(style->stroke.color >> 8 * i & 255) / 255;
    }
    pass->scope.pipeline.style = (pass->scope.pipeline.style | STYLE_STROKE) & ~STYLE_ROUND;
    pass->largest += 2 * view[VIEW_STROKE_REACH];
    pass->scope.reach += 1.5F * view[VIEW_STROKE_REACH];
}

// An effect is measured in pixels, whatever the view of its copies.
static void set_copies(spg_pass *pass, const spg_layer_data *outer, const spg_matrix *plain) {
    const spg_layer_data *layer = pass->owner;
    float *view = pass->scope.view;
    pass->scope.pipeline.style |= STYLE_COPIES;
    pass->count = layer->part.count * spg_part_size(layer);
    view[VIEW_PLAY_UNIT] = (float)(1 / plain->xx);
    view[VIEW_PLAY_UNIT + 1] = (float)(1 / plain->yy);
    for (; layer != outer; layer = layer->part.of) {
        view[VIEW_OPACITY] *= spg_bits_float(spg_set_word(&layer->whole, PROPERTY_ALPHA, 0));
        pass->count = layer->style.hidden ? 0 : pass->count;
    }
}

// The layer `outer` is on the stack, and places the items of `layer`, which is either the same or a
// layer of its effect.
static void pass_within(spg_pass *pass, const spg_canvas *canvas, const spg_layer_data *outer,
                        const spg_layer_data *layer) {
    const spg_world *world = canvas->world;
    const spg_layer_style *style = &layer->style;
    double own[PROPERTY_COUNT];
    spg_set_sample_single(&world->timeline, &outer->whole, own);

    const spg_placement place = spg_placement_of(world, outer, own, canvas->camera);

    const spg_matrix *host = &canvas->host;
    *pass = (spg_pass){.image = layer->image,
                       .layer = layer->id,
                       .owner = layer,
                       .blend = style->blend,
                       .matrix = place.moved};
    spg_matrix_follow(&pass->matrix, host);
    begin_pass(pass, canvas, &layer->items, layer->image ? SPG_SHAPE_SQUARE : style->shape,
               place.size_scale * sqrt(fabs(spg_matrix_determinant(host))));
    float *view = pass->scope.view;
    view[VIEW_ANGLE] = (float)(place.angle + follow_host(pass, host));
    view[VIEW_OPACITY] = (float)SPG_UNIT(own[PROPERTY_ALPHA]);
    view[VIEW_PIVOT] = style->has_anchor ? 0 : 1;
    view[VIEW_NEAREST] = style->filter == SPG_FILTER_NEAREST ? 1 : 0;
    if (style->has_anchor) {
        view[VIEW_ANCHOR_X] = (float)style->anchor.x;
        view[VIEW_ANCHOR_Y] = (float)style->anchor.y;
    }
    if (style->wrap != SPG_WRAP_NONE && spg_matrix_determinant(&place.moved) != 0) {
        set_wrap(pass, world, layer, &place.plain, &place.moved,
                 place.size_scale * layer->items.bounds.base_scale);
    }
    if (layer != outer) {
        set_copies(pass, outer, &place.plain);
    }
    if (outer->style.push.radius > 0) {
        set_push(pass, canvas, &outer->style);
    }
    set_reach(pass);
    if (style->stroke.width > 0 && !layer->image && style->blend != SPG_BLEND_DENSITY) {
        set_stroke(pass, style);
    }
    set_motion(pass, canvas, style, &place.plain, &place.moved);
    if (style->hidden || outer->style.hidden || view[VIEW_OPACITY] == 0 || layer->items.live == 0) {
        pass->count = 0;
    }
    if (style->blend == SPG_BLEND_DENSITY) {
        pass->tone = &style->tone;
        pass->tone_opacity = view[VIEW_OPACITY];
        view[VIEW_OPACITY] = 1;
    }
}

void spg_pass_of_layer(spg_pass *pass, const spg_canvas *canvas, const spg_layer_data *layer) {
    pass_within(pass, canvas, layer, layer);
}

void spg_pass_to_draw(spg_pass *pass, const spg_canvas *canvas, const spg_layer_data *outer,
                      uint32_t index) {
    const spg_layer_data *part = outer;
    while (part->effect) {
        spg_layer_data *const *at = part->effect->layers;
        for (; index >= spg_layer_pass_count(*at); at++) {
            index -= spg_layer_pass_count(*at);
        }
        part = *at;
    }
    pass_within(pass, canvas, outer, part);
}

static void pass_of_background(spg_pass *pass, const spg_canvas *canvas, uint32_t index) {
    const spg_world *world = canvas->world;
    const spg_background *background = &world->background;
    const bool is_image = index == SPG_BACKGROUND_IMAGE;
    *pass = (spg_pass){0};
    if (canvas->layers.first ||
        (is_image ? !background->image.id.generation : background->color >> 24 == 0)) {
        return;
    }
    *pass = (spg_pass){.image = is_image ? spg_world_image(world, background->image) : NULL,
                       .matrix = {1, 0, 0, 1}};
    spg_point natural = {1, 1};
    spg_rect rect = {-world->width, -world->height, world->width * 2, world->height * 2};
    if (is_image) {
        natural = spg_image_data_frame_size(pass->image, &world->timeline.records, 0);
        rect = spg_background_place(world, natural);
    }
    begin_pass(pass, canvas, &world->background_item, SPG_SHAPE_SQUARE, 1);
    spg_scope *scope = &pass->scope;
    if (is_image) {
        scope->pipeline.style |= STYLE_SPRITE;
        scope->image_address = pass->image->address;
    } else {
        scope->constants[PROPERTY_COLOR] = background->color;
    }
    // The item has a size of 1, and its scales stretch it over the rectangle on the canvas.
    const double stretch = sqrt(canvas->fit.xx / canvas->fit.yy);
    const double values[] = {rect.left, rect.top, 1, (rect.right - rect.left) * stretch,
                             (rect.bottom - rect.top) * natural.x / natural.y / stretch};
    for (size_t property = 0; property < SPG_COUNT_OF(values); property++) {
        scope->constants[property] = spg_float_bits((float)values[property]);
    }
    scope->view[VIEW_ANCHOR_X] = scope->view[VIEW_ANCHOR_Y] = 0;
}

static uint32_t first_pass_of(const spg_world *world, uint64_t layer) {
    return layer < world->layer_count ? world->stack[layer]->first_pass : world->pass_count;
}

uint32_t spg_canvas_pass_count(const spg_canvas *canvas) {
    const spg_layer_range *range = &canvas->layers;
    const uint64_t end = range->count ? (uint64_t)range->first + range->count : UINT64_MAX;
    return SPG_BACKGROUND_PASSES + first_pass_of(canvas->world, end) -
           first_pass_of(canvas->world, range->first);
}

void spg_pass_at(spg_pass *pass, const spg_canvas *canvas, uint32_t index) {
    const spg_world *world = canvas->world;
    if (index < SPG_BACKGROUND_PASSES) {
        pass_of_background(pass, canvas, index);
        return;
    }
    index += first_pass_of(world, canvas->layers.first) - SPG_BACKGROUND_PASSES;
    uint32_t layer = 0;
    for (uint32_t end = world->layer_count; layer + 1 < end;) {
        const uint32_t middle = (layer + end) / 2;
        *(first_pass_of(world, middle) <= index ? &layer : &end) = middle;
    }
    spg_pass_to_draw(pass, canvas, world->stack[layer], index - first_pass_of(world, layer));
}
