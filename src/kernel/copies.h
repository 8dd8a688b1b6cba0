// With STYLE_COPIES a set is a layer of an effect, and is drawn once for each play of a copy. An
// index then counts through all items of the first play, then of the second, and so on.
//
// The set holds each item several times over, with other random values: its variants, which lie
// side by side. COLUMN_PLAYS has the address of an spg_plays_record, which the plays follow.
#pragma once

STRUCT(Play) {
    Word address; // of its spg_play_record
    Word row;     // of the item's variant in the set
    Word number;  // for the random values that the kernel draws
    Wide start;
};

// Plays whose seeds differ only in their low bits share no variant, and any others share few.
LARGE_FUNCTION Play find_play(Scope scope, Word index) {
    Word table = column(scope, COLUMN_PLAYS, index);
    Texel sizes = record(scope, table);
    Word play = multiply_high(index, sizes.y);
    play += count_of(index - play * sizes.x >= sizes.x);
    Word item = index - play * sizes.x;
    Word shift = sizes.w & 31U;
    Play found;
    found.address = table + 1U + choose_word(below(play, sizes.z), play, word(0U)) * PLAY_TEXELS;
    Texel head = record(scope, found.address);
    Mask mixes = has_flag(sizes.w, PLAYS_MIX);
    Word mixed = choose_word(mixes, scramble(item + (head.z >> shift) * 0x9e3779b9U), word(0U));
    found.row = (item << shift) | ((head.z + mixed) & ((word(1U) << shift) - 1U));
    found.number = found.row + choose_word(mixes, head.z * 0x9e3779b9U, word(0U));
    found.start = wide(head.x, head.y);
    return found;
}

// From the effect's pixels to the stage's, for a way between two points.
FUNCTION Pair turn_by_play(Texel frame, Pair way) {
    return rotate(pair(way.x * real_of(frame.z), way.y * real_of(frame.w)),
                  pair(real_of(frame.x), real_of(frame.y)));
}

FUNCTION Pair in_layer_units(Scope scope, Pair pixels) {
    return pair(pixels.x * view(scope, VIEW_PLAY_UNIT), pixels.y * view(scope, VIEW_PLAY_UNIT + 1));
}
