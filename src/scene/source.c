#include "scene/source.h"

#include "scene/names.h"

#include <string.h>

static bool offer(spg_guess *guess, const char *name) {
    if (name) {
        spg_guess_offer(guess, name);
    }
    return name && strcmp(name, guess->word) == 0;
}

// The layers of a scene count before they are made, since smoke lies behind its ship.
static bool names_layer(spg_reader *reader, spg_guess *guess) {
    bool found = offer(guess, reader->subject.name);
    for (uint32_t i = 0; i < spg_node_length(reader->layers); i++) {
        const spg_node *name = spg_node_member(&reader->layers->children[i], "name");
        found |= offer(guess, spg_node_text(spg_reader_resolve(reader, name)));
    }
    spg_layer_info info;
    for (uint32_t i = 0; !reader->layers && i < spg_stage_describe(reader->stage).layer_count;
         i++) {
        found |=
            SPG_CALL(reader, NULL,
                     spg_layer_describe(reader->stage, spg_layer_at(reader->stage, i), &info)) &&
            offer(guess, info.name);
    }
    return found;
}

void spg_source_read(spg_reader *reader, const spg_track_fields *fields, spg_track_source *source) {
    const spg_node *node = fields->source;
    spg_guess guess = {.word = spg_node_text(node)};
    source->inherit = spg_node_number(fields->inherit, 0);
    source->full_speed = spg_node_number(fields->full_speed, 0);
    if (!node) {
        return;
    }
    if (node->type == SPG_NODE_TARGET && node->data) {
        source->target = *(const spg_target *)node->data;
    } else if (!guess.word) {
        spg_reader_expected(reader, node, "a layer's name, pointer or items");
    } else if (names_layer(reader, &guess)) {
        source->layer = guess.word;
    } else if (offer(&guess, "pointer")) {
        source->target = spg_target_pointer();
    } else {
        spg_guess_refuse(reader, node, "source", &guess);
    }
}
