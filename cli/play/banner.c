#include "banner.h"

#include "base/error.h"

#include <spangle/io.h>

#include <math.h>
#include <string.h>

#define FONT "14px monospace"
#define LETTER_WIDTH 8.5 // of the usual fonts, at that size
#define PADDING 14

// Breaks the lines at spaces, or inside a word that is longer than a line. `lines` has room for
// twice the message.
static void wrap(const char *message, size_t columns, char *lines) {
    char *last_space = NULL;
    size_t column = 0;
    size_t word_length = 0;
    for (const char *at = message; *at; at++) {
        const bool begins_letter = (*at & 0xc0) != 0x80;
        if (begins_letter && column >= columns) {
            *(last_space ? last_space : lines++) = '\n';
            column = last_space ? word_length : 0;
            last_space = NULL;
        }
        last_space = *at == ' ' ? lines : last_space;
        word_length = *at == ' ' ? 0 : word_length + begins_letter;
        column += begins_letter;
        *lines++ = *at;
    }
    *lines = '\0';
}

static spg_status fill_draft(spg_stage *draft, const spg_page *page) {
    spg_background strip = {
        .color = spg_color_pack(0x3b1219, 1),
        .fit = page->width > spg_stage_describe(draft).width ? SPG_FIT_CONTAIN : SPG_FIT_SIZE,
        .x.pixels = fmax(0, floor((spg_stage_describe(draft).width - page->width) / 2)),
        .y.fraction = 0.5,
    };
    SPG_TRY(
        spg_image_create(draft, &(spg_image_desc){.pages = page, .page_count = 1}, &strip.image));
    return spg_stage_set_background(draft, &strip);
}

spg_status banner_set(spg_stage *stage, const char *message, uint32_t width, double ratio) {
    char shown[512];
    char lines[2 * sizeof shown];
    (void)snprintf(shown, sizeof shown, "%s", message);
    wrap(shown, (size_t)fmax(8, (width / ratio - 2 * PADDING) / LETTER_WIDTH), lines);
    const spg_drawing how = {ratio, FONT, spg_color_pack(0xffffff, 1), 1.3};
    spg_page page;
    SPG_TRY(spg_io_draw_text(stage, lines, &how, &page));
    spg_stage *draft = NULL;
    const spg_stage_desc size = {width, page.height + 2 * round(PADDING * ratio)};
    spg_status status = spg_stage_draft(stage, &size, &draft);
    status = status == SPG_OK ? fill_draft(draft, &page) : status;
    spg_io_free_page(stage, &page);
    if (status != SPG_OK) {
        spg_stage_destroy(draft);
        return status;
    }
    return spg_stage_commit(stage, draft);
}
