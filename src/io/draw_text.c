// Text through Pango, which a build may leave out. It is laid out as web/src/text.ts does it.
#include "io/decode.h"

#ifdef SPG_WITH_TEXT
#include "base/text.h"
#include "io/cairo_page.h"

#include <math.h>
#include <pango/pangocairo.h>
#include <string.h>

static bool skip_keyword(const char **cursor, const char *word) {
    const char *at = *cursor;
    const bool found = spg_text_skip(&at, word) && *at == ' ';
    *cursor = found ? at : *cursor;
    return found;
}

// Reads one of the words that may come before the size.
static bool read_style(const char **cursor, PangoFontDescription *font) {
    const char *at = *cursor;
    double weight = 0;
    if (spg_text_number(&at, &weight) && *at == ' ' && weight >= 1 && weight <= 1000) {
        pango_font_description_set_weight(font, (PangoWeight)weight);
        *cursor = at;
    } else if (skip_keyword(cursor, "bold") || skip_keyword(cursor, "bolder")) {
        pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
    } else if (skip_keyword(cursor, "lighter")) {
        pango_font_description_set_weight(font, PANGO_WEIGHT_THIN);
    } else if (skip_keyword(cursor, "italic") || skip_keyword(cursor, "oblique")) {
        pango_font_description_set_style(font, PANGO_STYLE_ITALIC);
    } else if (skip_keyword(cursor, "small-caps")) {
        pango_font_description_set_variant(font, PANGO_VARIANT_SMALL_CAPS);
    } else if (skip_keyword(cursor, "condensed")) {
        pango_font_description_set_stretch(font, PANGO_STRETCH_CONDENSED);
    } else if (skip_keyword(cursor, "expanded")) {
        pango_font_description_set_stretch(font, PANGO_STRETCH_EXPANDED);
    } else {
        return skip_keyword(cursor, "normal");
    }
    return true;
}

// Reads CSS's `font` shorthand, and gives its size in CSS pixels; 0 if it is none.
static double read_font(const char *css, PangoFontDescription *font) {
    while (read_style(&css, font)) {
    }
    double size = 0;
    spg_text_number(&css, &size);
    if (spg_text_skip(&css, "pt")) {
        size *= 96 / 72.0;
    } else if (spg_text_skip(&css, "rem")) {
        size *= 16;
    } else if (!spg_text_skip(&css, "px")) {
        return 0;
    }
    if (spg_text_skip(&css, "/") && spg_text_skip(&css, "")) {
        css += strcspn(css, " ");
    }
    char *families = g_strstrip(g_strdelimit(g_strdup(css), "\"'", ' '));
    pango_font_description_set_family(font, families);
    size = *families ? size : 0;
    g_free(families);
    return size;
}

// Lines are centred, and the first one's baseline is at 0.
typedef struct lines {
    PangoLayout *layout;
    double pitch;
} lines;

static spg_point place_line(const lines *text, PangoLayoutLine *line, int index,
                            PangoRectangle *ink) {
    PangoRectangle box;
    pango_layout_line_get_extents(line, ink, &box);
    return (spg_point){pango_units_to_double(box.width) / -2, index * text->pitch};
}

static spg_rect measure(const lines *text) {
    spg_rect reach = {0};
    int index = 0;
    for (GSList *line = pango_layout_get_lines_readonly(text->layout); line; line = line->next) {
        PangoRectangle ink;
        const spg_point at = place_line(text, line->data, index++, &ink);
        reach.left = SPG_MIN(reach.left, at.x + pango_units_to_double(ink.x));
        reach.top = SPG_MIN(reach.top, at.y + pango_units_to_double(ink.y));
        reach.right = SPG_MAX(reach.right, at.x + pango_units_to_double(ink.x + ink.width));
        reach.bottom = SPG_MAX(reach.bottom, at.y + pango_units_to_double(ink.y + ink.height));
    }
    return (spg_rect){floor(reach.left) - 1, floor(reach.top) - 1, ceil(reach.right) + 1,
                      ceil(reach.bottom) + 1};
}

static spg_status paint(spg_memory *memory, const lines *text, const spg_drawing *how,
                        spg_picture *picture) {
    const spg_rect reach = measure(text);
    const double resolution = picture->resolution;
    spg_page *page = &picture->page;
    SPG_TRY(spg_page_make(memory, ceil((reach.right - reach.left) * resolution),
                          ceil((reach.bottom - reach.top) * resolution), page));
    cairo_t *cairo = spg_cairo_begin(page, resolution);
    const spg_color color = how->color;
    cairo_set_source_rgba(cairo, (color & 255) / 255.0, (color >> 8 & 255) / 255.0,
                          (color >> 16 & 255) / 255.0, (color >> 24) / 255.0);
    int index = 0;
    for (GSList *line = pango_layout_get_lines_readonly(text->layout); line; line = line->next) {
        const spg_point at = place_line(text, line->data, index++, NULL);
        cairo_move_to(cairo, at.x - reach.left, at.y - reach.top);
        pango_cairo_show_layout_line(cairo, line->data);
    }
    spg_cairo_end(cairo, page);
    return SPG_OK;
}

// Hinting would fit the letters to pixels of one size, and the image is shown at many.
static PangoContext *create_context(void) {
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    pango_context_set_round_glyph_positions(context, FALSE);
    cairo_font_options_destroy(options);
    return context;
}

static spg_status lay_out(spg_memory *memory, const char *text, const spg_drawing *how,
                          const PangoFontDescription *font, spg_picture *picture, int *missing) {
    PangoContext *context = create_context();
    PangoFontMetrics *metrics = pango_context_get_metrics(context, font, NULL);
    const double height = round(pango_units_to_double(pango_font_metrics_get_ascent(metrics))) +
                          round(pango_units_to_double(pango_font_metrics_get_descent(metrics)));
    const lines laid = {pango_layout_new(context),
                        height * (how->line_height > 0 ? how->line_height : 1)};
    pango_layout_set_font_description(laid.layout, font);
    pango_layout_set_text(laid.layout, text, -1);
    *missing = pango_layout_get_unknown_glyphs_count(laid.layout);
    const spg_status status = paint(memory, &laid, how, picture);
    g_object_unref(laid.layout);
    pango_font_metrics_unref(metrics);
    g_object_unref(context);
    return status;
}

spg_status spg_draw_text(spg_memory *memory, const char *text, const spg_drawing *how,
                         spg_picture *picture, int *missing) {
    const char *css = how->font ? how->font : SPG_DEFAULT_FONT;
    if (!g_utf8_validate(text, -1, NULL) || !g_utf8_validate(css, -1, NULL)) {
        return SPG_INVALID(&memory->error, "is not UTF-8");
    }
    PangoFontDescription *font = pango_font_description_new();
    const double size = read_font(css, font);
    picture->resolution = how->resolution > 0 ? how->resolution : 1;
    spg_status status = SPG_OK;
    if (!(size > 0)) {
        status = SPG_INVALID(&memory->error, "\"%.*s\" is not a CSS font such as \"%s\"", 100, css,
                             SPG_DEFAULT_FONT);
    } else if (size * picture->resolution > SPG_MAX_IMAGE_SIDE ||
               size * (double)strlen(text) > G_MAXINT / PANGO_SCALE / 4) {
        // Pango's lengths would overflow.
        status = SPG_FAIL(&memory->error, SPG_ERROR_LIMIT,
                          "the text is past the limit of %u pixels a side", SPG_MAX_IMAGE_SIDE);
    } else {
        pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
        status = lay_out(memory, text, how, font, picture, missing);
    }
    pango_font_description_free(font);
    return status;
}

#else

spg_status spg_draw_text(spg_memory *memory, const char *text, const spg_drawing *how,
                         spg_picture *picture, int *missing) {
    (void)text, (void)how, (void)picture;
    *missing = 0;
    return SPG_INVALID(&memory->error,
                       "this build draws no text; install Pango and build with -DSPANGLE_TEXT=ON");
}

#endif
