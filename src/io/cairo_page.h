// Drawing on a page with Cairo, which librsvg and Pango both bring.
#pragma once

#include <spangle/image.h>

#include <cairo.h>

// One unit of the result is `resolution` pixels of the page.
cairo_t *spg_cairo_begin(const spg_page *page, double resolution);

// Destroys `cairo`, and turns the page's pixels from Cairo's form to RGBA with straight alpha.
void spg_cairo_end(cairo_t *cairo, const spg_page *page);
