// An item's properties at a moment: its base values under all of its tracks.
//
// An item's tracks lie in its slots in the order of their creation. A first round over them settles
// the replace tracks, and a second applies those that add, multiply or have a formula. One track in
// one round is a turn.
#pragma once

STRUCT(Item) {
    Word values[PROPERTY_COUNT]; // a colour, or a float's bits
    Word remainders[2];          // of x and y; 0 without STYLE_PRECISE
    Real natural;                // the width of a sprite's base frame
    Pair way;                    // that it has just come, with STYLE_STRETCH
    Word lap;                    // with STYLE_TRAIL; it changes wherever the item may have jumped
    Mask present;
};

// An item between two turns.
STRUCT(Evaluation) {
    Item item;
    Wide ranks[PROPERTY_COUNT]; // of the replace tracks that gave its values
    Word index;
    Word number; // stable, for random values
    Wide offset; // of the moment from the scope's time, in the stage's ticks
    Word base_size;
    Word play;      // the address of its spg_play_record, with STYLE_COPIES
    Pair thrown;    // by its launches
    Mask transient; // it has such a track
    Mask running;   // and one of those runs
    Look look;
    Run formula; // the formula track of the last turn, which is applied between turns
    Mask has_formula;
};

// The margin keeps a frame that rounding left just short of a whole number from dropping by one.
FUNCTION Word frame_number(Scope scope, Word frame) {
    return round_to_word(
        limit(round_down(real_of(frame) + 0.001F), real(0.0F), view(scope, VIEW_LAST_FRAME)));
}

// Tracks that have started rank by how late, above those that have not, which rank by how early.
FUNCTION Wide rank_of(Run run, Mask counts_as_started) {
    return choose_wide(counts_as_started, wide(run.began.low, run.began.high + 0x30000000U),
                       wide(~run.began.low, ~run.began.high + 0x10000000U));
}

// Adding leaves a colour's own alpha alone.
LARGE_FUNCTION Word combine_colors(Word value, Word change, Mask adds) {
    Word combined = word(0U);
    for (int i = 0; i < 4; i++) {
        Real own = channel_of(value, i);
        Real other = channel_of(change, i);
        Real sum = own + other * (channel_of(change, 3) * (i < 3 ? 1.0F / 255.0F : 0.0F));
        combined |= channel_bits(choose(adds, sum, own * other * (1.0F / 255.0F)), i);
    }
    return combined;
}

FUNCTION Number combine(Scope scope, Word flags, int property, Number before, Number change) {
    Mask adds = has_flag(flags, MOTION_ADD);
    Real own = real_of(before.bits);
    Real other = real_of(change.bits);
    if (is_precise(scope, property)) {
        return shift_number(shift_number(before, choose(adds, other, own * (other - 1.0F))),
                            choose(adds, real(1.0F), own) * remainder_value(change));
    }
    Word combined = property == PROPERTY_COLOR ? combine_colors(before.bits, change.bits, adds)
                                               : bits_of(choose(adds, own + other, own * other));
    if (HAS(FEATURE_GAPS)) {
        Mask lacks = either(is_missing(before.bits, property), is_missing(change.bits, property));
        combined = choose_word(lacks, missing_value(property), combined);
    }
    return number_of(combined, word(0U));
}

// A sprite with no size of its own has a negative one.
FUNCTION Number base_value(Scope scope, int property, Word index, Real natural) {
    Word value = column(scope, property, index);
    if (property == PROPERTY_SIZE && SHOWS(STYLE_SPRITE)) {
        value = bits_of(choose(real_of(value) < 0.0F, natural, real_of(value)));
    }
    return number_of(value, is_precise(scope, property)
                                ? column(scope, COLUMN_REMAINDER + property, index)
                                : word(0U));
}

FUNCTION Number position_of(Item item, int axis) {
    return number_of(item.values[axis], item.remainders[axis]);
}

FUNCTION Number value_of(Scope scope, INOUT(Item) item, int property) {
    return number_of(AT(item).values[property],
                     is_precise(scope, property) ? AT(item).remainders[property & 1] : word(0U));
}

FUNCTION void set_value(Scope scope, INOUT(Item) item, int property, Number value) {
    AT(item).values[property] = value.bits;
    if (is_precise(scope, property)) {
        AT(item).remainders[property & 1] = value.remainder;
    }
}

// Gives the lanes of `acts` in which a replace track outranks those before it, and notes its rank.
FUNCTION Mask claim(Scope scope, INOUT(Evaluation) state, Run run, Mask acts, int property) {
    Mask takes = either(has_flag(run.state, TRACK_HAS_TAKEN),
                        both(has_flag(run.state, TRACK_TAKES_OVER), run.ranks_as_started));
    Wide rank = rank_of(run, either(run.ranks_as_started, takes));
    if (HAS(FEATURE_RELEASE)) { // it stands for the base, which every later track replaces
        rank = choose_wide(has_flag(run.state, TRACK_CANCELLED), wide(word(0U), word(0U)), rank);
    }
    acts =
        both(acts, either(takes, is_not_negative(subtract_wide(rank, AT(state).ranks[property]))));
    AT(state).ranks[property] = choose_wide(acts, rank, AT(state).ranks[property]);
    return acts;
}

// Applies the channel at `offset` of a track's motion to its property, in the lanes of `acts`.
FUNCTION void apply_channel(Scope scope, INOUT(Evaluation) state, Run run, Mask acts,
                            bool combining, int property, Word offset) {
    if (HAS(FEATURE_SEVERAL) && !combining) {
        acts = claim(scope, state, run, acts, property);
    }
    if (any_lane(acts)) {
        Number old = value_of(scope, REF(AT(state).item), property);
        Number value = sample_channel(scope, run, offset, AT(state).number, property);
        if (HAS(FEATURE_RELEASE)) {
            value = choose_number(
                has_flag(run.released, 1U << property),
                base_value(scope, property, AT(state).index, AT(state).item.natural), value);
        }
        if (combining) {
            value = combine(scope, run.flags, property, old, value);
        }
        set_value(scope, REF(AT(state).item), property, choose_number(acts, value, old));
    }
}

// Moves an item to its birthplace, and gives the velocity that it inherits. Lanes with no source
// read the null records, which give 0 for both.
FUNCTION Pair apply_source(Scope scope, INOUT(Evaluation) state, Run run, Mask acts) {
    Word table = record(scope, choose_word(acts, run.motion + run.launch + 1U, word(0U))).z;
    Word number = AT(state).index + column(scope, COLUMN_NUMBER_OFFSET, AT(state).index);
    Birth birth = look_up_birth(scope, run, table, number);
    AT(state).item.present = unless(AT(state).item.present, unless(table != 0U, birth.born));
    AT(state).thrown = pair(AT(state).thrown.x + birth.place.x, AT(state).thrown.y + birth.place.y);
    return birth.velocity;
}

// What a track does to an item besides setting its properties.
FUNCTION void apply_life(Scope scope, INOUT(Evaluation) state, Run run, Mask acts) {
    if (HAS(FEATURE_TRANSIENT)) {
        Mask governs = has_flag(run.flags, MOTION_TRANSIENT);
        AT(state).transient = either(AT(state).transient, governs);
        AT(state).running = either(AT(state).running, both(governs, run.running));
    }
    if (HAS(FEATURE_LAUNCH) && any_lane(both(acts, run.launch != 0U))) {
        Pair carried = pair(real(0.0F), real(0.0F));
        if (HAS(FEATURE_SOURCE)) {
            carried = apply_source(scope, state, run, both(acts, run.launch != 0U));
        }
        Pair flight = sample_launch(scope, run, AT(state).number, carried);
        AT(state).thrown.x += choose(acts, flight.x, real(0.0F));
        AT(state).thrown.y += choose(acts, flight.y, real(0.0F));
    }
}

FUNCTION Mask is_in_round(Scope scope, Word track, bool combining) {
    if (!HAS(FEATURE_COMBINE)) {
        return track != 0U;
    }
    Mask combines = has_flag(motion_flags_of(scope, track), MOTION_COMBINES);
    return combining ? combines : unless(track != 0U, combines);
}

// Steps for EACH_PROPERTY and EACH_ANIMATED. A motion's channels lie in the order of their
// properties, so each one that it has moves `channel` on by a texel.
#define LOAD_PROPERTY(property)                                                                    \
    set_value(scope, REF(AT(state).item), property,                                                \
              base_value(scope, property, index, AT(state).item.natural));
#define CLEAR_RANK(property) AT(state).ranks[property] = wide(word(0U), word(0U));
#define APPLY_CHANNEL(property)                                                                    \
    has_channel = has_flag(run.properties, 1U << (property));                                      \
    if (IS_WANTED(property)) {                                                                     \
        apply_channel(scope, state, run, both(acts, has_channel), combining, property,             \
                      choose_word(has_channel, channel, word(0U)));                                \
    }                                                                                              \
    channel += count_of(has_channel);
#define HIDE_IF_MISSING(property)                                                                  \
    AT(state).item.present =                                                                       \
        unless(AT(state).item.present, is_missing(AT(state).item.values[property], property));

FUNCTION void begin_item(Scope scope, INOUT(Evaluation) state, Word index, Wide offset) {
    Word played_number = index;
    if (SHOWS(STYLE_COPIES)) {
        Play play = find_play(scope, index);
        AT(state).play = play.address;
        index = play.row;
        played_number = play.number;
        offset = subtract_wide(offset, play.start);
    }
    AT(state).item.present = column(scope, COLUMN_DEAD, index) == 0U;
    AT(state).item.remainders[0] = AT(state).item.remainders[1] = word(0U);
    AT(state).item.natural = real(1.0F);
    if (SHOWS(STYLE_SPRITE)) {
        Word frame = frame_number(scope, column(scope, PROPERTY_FRAME, index));
        AT(state).item.natural = real_of(record(scope, image_address(scope) + frame * 3U + 1U).x);
    }
    EACH_PROPERTY(LOAD_PROPERTY)
    EACH_ANIMATED(CLEAR_RANK)
    AT(state).index = index;
    AT(state).number = HAS(FEATURE_FRESH | FEATURE_FORMULA)
                           ? index + column(scope, COLUMN_NUMBER_OFFSET, index)
                           : index;
    AT(state).number = SHOWS(STYLE_COPIES) ? played_number : AT(state).number;
    AT(state).offset = offset;
    AT(state).base_size = AT(state).item.values[PROPERTY_SIZE];
    AT(state).thrown = pair(real(0.0F), real(0.0F));
    AT(state).transient = AT(state).running = AT(state).has_formula = mask(false);
    AT(state).item.way = AT(state).thrown;
    AT(state).item.lap = word(0U);
    AT(state).look.kind = LOOK_PLAIN;
}

FUNCTION int turn_count(Scope scope) {
    return HAS(FEATURE_TRACKS) ? slot_count(scope) * (HAS(FEATURE_COMBINE) ? 2 : 1) : 0;
}

FUNCTION void take_turn(Scope scope, INOUT(Evaluation) state, int turn) {
    bool combining = HAS(FEATURE_COMBINE) && turn >= slot_count(scope);
    Word track = slot(scope, combining ? turn - slot_count(scope) : turn, AT(state).index);
    Mask acts = is_in_round(scope, track, combining);
    if (any_lane(acts)) {
        Run run = run_track(scope, track, AT(state).index, AT(state).offset);
        if (SHOWS(STYLE_ORIENT | STYLE_STRETCH) && AT(state).look.kind != LOOK_PLAIN) {
            run = look_at(run, AT(state).look);
        }
        if (SHOWS(STYLE_TRAIL)) {
            Mask reborn;
            run = look_along_trail(run, REF(reborn));
            Mask may_jump = both(both(acts, run.started), shapes_trail(run));
            AT(state).item.present = unless(AT(state).item.present, both(acts, reborn));
            AT(state).item.lap += choose_word(
                may_jump,
                choose_word(has_flag(run.flags, MOTION_RUNS_ON), run.cycle, word(0U)) + 1U,
                word(0U));
        }
        acts = both(acts, track_counts(scope, track, run));
        apply_life(scope, state, run, acts);
        acts = combining ? both(acts, run.started) : acts;
        if (HAS(FEATURE_FORMULA) && combining) {
            Mask formula = both(acts, has_flag(run.flags, MOTION_FORMULA));
            AT(state).item.present = unless(AT(state).item.present,
                                            both(has_flag(run.flags, MOTION_FORMULA), run.untimed));
            AT(state).has_formula = formula;
            AT(state).formula = run;
        }
        Word channel = word(MOTION_TEXELS);
        Mask has_channel;
        EACH_ANIMATED(APPLY_CHANNEL)
    }
}

// Brings a position into the wrapping range, which is measured from the view's mark.
FUNCTION Number wrap(Scope scope, INOUT(Evaluation) state, int axis, Number position) {
    Real mark = view(scope, VIEW_MARK + axis);
    Real at =
        SHOWS(STYLE_PRECISE) ? distance_past(position, mark, real(0.0F)) : real_of(position.bits);
    at = at * view(scope, VIEW_WRAP_SPREAD) + view(scope, VIEW_WRAP_SHIFT + axis);
    Real margin = real_of(AT(state).base_size) * view(scope, VIEW_WRAP_MARGIN + axis);
    Real size = view(scope, VIEW_WRAP_SIZE + axis) + margin + margin;
    Real laps = round_down((at - view(scope, VIEW_WRAP_START + axis) + margin) / size);
    at -= laps * size;
    if (SHOWS(STYLE_TRAIL)) {
        AT(state).item.lap += to_word(limit(laps, real(-1e9F), real(1e9F))) << (6 + 7 * axis);
    }
    if (SHOWS(STYLE_PRECISE)) {
        return shift_number(number_of(bits_of(mark), word(0U)), at);
    }
    return number_of(bits_of(at), word(0U));
}

FUNCTION void finish_axis(Scope scope, INOUT(Evaluation) state, int axis, Real thrown) {
    Number position = value_of(scope, REF(AT(state).item), axis);
    if (HAS(FEATURE_LAUNCH) && SHOWS(STYLE_PRECISE)) {
        position = shift_number(position, thrown);
    } else if (HAS(FEATURE_LAUNCH)) {
        position.bits = bits_of(real_of(position.bits) + thrown);
    }
    if (SHOWS(STYLE_WRAP)) {
        position = wrap(scope, state, axis, position);
    }
    set_value(scope, REF(AT(state).item), axis, position);
    HIDE_IF_MISSING(axis)
}

FUNCTION void scale_property(INOUT(Item) item, int property, Real factor) {
    AT(item).values[property] = bits_of(real_of(AT(item).values[property]) * factor);
}

FUNCTION Number anchored(Scope scope, Word bits, Word remainder, Real offset) {
    if (SHOWS(STYLE_PRECISE)) {
        return shift_number(number_of(bits, remainder), offset);
    }
    return number_of(bits_of(real_of(bits) + offset), word(0U));
}

// Puts an item of an effect where its copy is. Unequal scales spread items, but keep their shapes.
LARGE_FUNCTION void apply_play(Scope scope, INOUT(Item) item, Word play) {
    Word tint = record(scope, play).w;
    Texel anchor = record(scope, play + 1U);
    Texel frame = record(scope, play + 2U);
    Texel rest = record(scope, play + 3U);
    Pair at = turn_by_play(
        frame, pair(real_of(AT(item).values[PROPERTY_X]), real_of(AT(item).values[PROPERTY_Y])));
    at = in_layer_units(scope, pair(at.x + real_of(rest.x), at.y + real_of(rest.y)));
    set_value(scope, item, PROPERTY_X, anchored(scope, anchor.x, anchor.z, at.x));
    set_value(scope, item, PROPERTY_Y, anchored(scope, anchor.y, anchor.w, at.y));
    Real area = real_of(frame.z) * real_of(frame.w);
    Real size = root(magnitude(area));
    scale_property(item, PROPERTY_SCALE_X, negate_where(real_of(frame.z) < 0.0F, size));
    scale_property(item, PROPERTY_SCALE_Y, negate_where(real_of(frame.w) < 0.0F, size));
    AT(item).values[PROPERTY_ROTATION] = bits_of(
        real_of(rest.z) + negate_where(area < 0.0F, real_of(AT(item).values[PROPERTY_ROTATION])));
    AT(item).values[PROPERTY_ALPHA] =
        bits_of(unit(real_of(AT(item).values[PROPERTY_ALPHA])) * real_of(rest.w));
    if (any_lane(tint != 0xffffffffU)) {
        AT(item).values[PROPERTY_COLOR] =
            combine_colors(AT(item).values[PROPERTY_COLOR], tint, mask(false));
    }
}

FUNCTION void finish_item(Scope scope, INOUT(Evaluation) state) {
    finish_axis(scope, state, PROPERTY_X, AT(state).thrown.x);
    finish_axis(scope, state, PROPERTY_Y, AT(state).thrown.y);
    AT(state).item.present =
        unless(AT(state).item.present, unless(AT(state).transient, AT(state).running));
    if (HAS(FEATURE_GAPS)) {
        EACH_PROPERTY(HIDE_IF_MISSING)
    }
    if (SHOWS(STYLE_COPIES)) {
        apply_play(LENT(scope), REF(AT(state).item), AT(state).play);
    }
}
