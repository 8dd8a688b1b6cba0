#include "scene/background.h"

#include "base/text.h"
#include "scene/image.h"
#include "scene/names.h"
#include "scene/value.h"

// Pixels, a percentage or a bare 0.
static bool read_length(const char **cursor, spg_length *length) {
    const char *at = *cursor;
    double number = 0;
    if (!spg_text_number(&at, &number)) {
        return false;
    }
    if (spg_text_skip(&at, "%")) {
        *length = (spg_length){.fraction = number / 100};
    } else if (spg_text_skip(&at, "px") || number == 0) {
        *length = (spg_length){.pixels = number};
    } else {
        return false;
    }
    *cursor = at;
    return true;
}

static bool read_size(const char *text, spg_background *background) {
    static const char *const keywords[] = {"stretch", "contain", "cover"};
    for (spg_fit fit = 0; fit < SPG_FIT_SIZE; fit++) {
        if (spg_names_match(text, keywords[fit])) {
            background->fit = fit;
            return true;
        }
    }
    spg_length *sides[] = {&background->width, &background->height};
    int count = 0;
    for (; count < 2; count++) {
        if (!spg_text_skip(&text, "auto") && !(read_length(&text, sides[count]) &&
                                               sides[count]->pixels + sides[count]->fraction > 0)) {
            break;
        }
    }
    return count > 0 && spg_text_is_blank(text);
}

typedef enum word {
    WORD_LEFT,
    WORD_RIGHT,
    WORD_TOP,
    WORD_BOTTOM,
    WORD_CENTER,
    WORD_LENGTH,
} word;

typedef struct token {
    word word;
    spg_length length;
} token;

static bool read_token(const char **cursor, token *next) {
    static const char *const words[] = {"left", "right", "top", "bottom", "center"};
    for (word i = 0; i < WORD_LENGTH; i++) {
        if (spg_text_skip(cursor, words[i])) {
            *next = (token){i, {.fraction = i == WORD_CENTER ? 0.5 : i % 2}};
            return true;
        }
    }
    next->word = WORD_LENGTH;
    return read_length(cursor, &next->length);
}

static bool is_across(token part) {
    return part.word <= WORD_RIGHT;
}

static bool is_down(token part) {
    return part.word == WORD_TOP || part.word == WORD_BOTTOM;
}

static bool read_position(const char *text, spg_background *background) {
    token tokens[4];
    token parts[2] = {{WORD_CENTER, {.fraction = 0.5}}, {WORD_CENTER, {.fraction = 0.5}}};
    int count = 0;
    while (count < 4 && read_token(&text, &tokens[count])) {
        count++;
    }
    int used = 0;
    for (int i = 0; i < 2 && used < count; i++) {
        parts[i] = tokens[used++];
        if (count > 2 && parts[i].word == WORD_LENGTH) {
            return false;
        }
        // Among three or four, a length after an edge is an offset from that edge, inwards.
        if (count > 2 && used < count && parts[i].word < WORD_CENTER &&
            tokens[used].word == WORD_LENGTH) {
            const double inwards = 1 - 2 * parts[i].length.fraction;
            parts[i].length.pixels = inwards * tokens[used].length.pixels;
            parts[i].length.fraction += inwards * tokens[used++].length.fraction;
        }
    }
    const bool swap = is_down(parts[0]) || is_across(parts[1]);
    background->x = parts[swap].length;
    background->y = parts[!swap].length;
    return count > 0 && used == count && spg_text_is_blank(text) && !is_down(parts[swap]) &&
           !is_across(parts[!swap]) &&
           !(swap && (parts[0].word == WORD_LENGTH || parts[1].word == WORD_LENGTH));
}

void spg_background_read(spg_reader *reader, const spg_node *node) {
    spg_background background = {.fit = SPG_FIT_SIZE};
    spg_background_fields fields = {.color = spg_node_is(node, SPG_NODE_NULL) ? NULL : node};
    if (spg_node_is(node, SPG_NODE_OBJECT)) {
        spg_form_read(reader, node, SPG_FORM_BACKGROUND, fields.all);
    }
    if (fields.color) {
        background.color = (spg_color)spg_scalar_read(reader, fields.color, SPG_COLOR);
    }
    if (fields.fit && !read_size(fields.fit->text, &background)) {
        spg_reader_expected(reader, fields.fit,
                            "cover, contain, stretch or sizes such as \"50% auto\"");
    }
    if (fields.position && !read_position(fields.position->text, &background)) {
        spg_reader_expected(reader, fields.position,
                            "a position such as \"right bottom\" or \"50% 10px\"");
    }
    background.image = spg_image_read_name(reader, fields.image);
    (void)SPG_CALL(reader, node, spg_stage_set_background(reader->stage, &background));
}

spg_status spg_scene_set_background(spg_stage *stage, const spg_scene_host *host,
                                    const spg_node *background) {
    spg_reader reader;
    if (!spg_reader_begin(&reader, stage, host)) {
        return SPG_ERROR_INVALID;
    }
    spg_background_read(&reader, background);
    return spg_reader_end(&reader, background);
}
