#include "base/memory.h"

#if defined(SPG_WITH_SVG) || defined(SPG_WITH_TEXT)
#include "io/cairo_page.h"

#include <spangle/cpu.h>

#include <string.h>

cairo_t *spg_cairo_begin(const spg_page *page, double resolution) {
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (uint8_t *)page->pixels, CAIRO_FORMAT_ARGB32, (int)page->width, (int)page->height,
        (int)page->width * 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface); // `cairo` keeps it
    cairo_scale(cairo, resolution, resolution);
    return cairo;
}

void spg_cairo_end(cairo_t *cairo, const spg_page *page) {
    cairo_destroy(cairo);
    const size_t count = (size_t)page->width * page->height;
    uint8_t *pixels = (uint8_t *)page->pixels;
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        uint32_t argb = 0;
        memcpy(&argb, pixel, sizeof argb);
        const uint32_t abgr = (argb & 0xff00ff00) | (argb >> 16 & 255) | (argb & 255) << 16;
        memcpy(pixel, &abgr, sizeof abgr);
    }
    spg_pixels_unpremultiply(pixels, count);
}

#endif
