// SVG through librsvg, which a build may leave out.
#include "io/decode.h"

#ifdef SPG_WITH_SVG
#include "io/cairo_page.h"

#include <librsvg/rsvg.h>
#include <math.h>

// In CSS pixels. What the file leaves out follows from its viewBox, and else is as in browsers.
static spg_point natural_size(RsvgHandle *svg) {
    spg_point size = {300, 150};
    RsvgLength width;
    RsvgLength height;
    RsvgRectangle box;
    gboolean boxed = FALSE;
    rsvg_handle_get_intrinsic_dimensions(svg, NULL, &width, NULL, &height, &boxed, &box);
    // In the order of RsvgUnit, where a percentage counts as none.
    static const double units[] = {0, 1, 16, 8, 96, 96 / 2.54, 96 / 25.4, 96 / 72.0, 16};
    const double across = width.unit < SPG_COUNT_OF(units) ? width.length * units[width.unit] : 0;
    const double down = height.unit < SPG_COUNT_OF(units) ? height.length * units[height.unit] : 0;
    if (boxed && box.width > 0 && box.height > 0) {
        const double scale = across > 0 ? across / box.width : down / box.height;
        size.x = box.width * (scale > 0 ? scale : 1);
        size.y = box.height * (scale > 0 ? scale : 1);
    }
    return (spg_point){across > 0 ? across : size.x, down > 0 ? down : size.y};
}

static spg_status draw(spg_memory *memory, RsvgHandle *svg, double resolution, spg_picture *picture,
                       GError **error) {
    rsvg_handle_set_dpi(svg, 96);
    const spg_point size = natural_size(svg);
    const double side = SPG_MAX(size.x, size.y);
    if (resolution <= 0) {
        resolution = SPG_MAX(exp2(ceil(log2(SPG_SHARP_SIDE / side))), side > 2048 ? 1 : 2);
    }
    spg_page *page = &picture->page;
    SPG_TRY(spg_page_make(memory, ceil(size.x * resolution), ceil(size.y * resolution), page));
    picture->resolution = resolution;
    cairo_t *cairo = spg_cairo_begin(page, resolution);
    rsvg_handle_render_document(svg, cairo, &(RsvgRectangle){0, 0, size.x, size.y}, error);
    spg_cairo_end(cairo, page);
    return SPG_OK;
}

spg_status spg_decode_svg(spg_memory *memory, spg_bytes file, double resolution,
                          spg_picture *picture) {
    // With no base address, librsvg reads no other file and no URL but a data: one.
    GError *error = NULL;
    RsvgHandle *svg = rsvg_handle_new_from_data(file.data, file.size, &error);
    spg_status status = SPG_OK;
    if (svg) {
        status = draw(memory, svg, resolution, picture, &error);
        g_object_unref(svg);
    }
    if (error) {
        status =
            SPG_INVALID(&memory->error, "cannot decode this SVG: %s", g_strchomp(error->message));
        g_error_free(error);
    }
    return status;
}

#else

spg_status spg_decode_svg(spg_memory *memory, spg_bytes file, double resolution,
                          spg_picture *picture) {
    (void)file, (void)resolution, (void)picture;
    return SPG_INVALID(&memory->error,
                       "this build reads no SVG; install librsvg and build with -DSPANGLE_SVG=ON");
}

#endif
