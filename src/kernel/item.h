// An item's properties now: its base values under all of its tracks.
#pragma once

STRUCT(Item) {
    Word values[PROPERTY_COUNT]; // a colour, or a float's bits
    Real natural;                // the width of a sprite's base frame
    Mask present;
};

STRUCT(Claim) {
    Word value;
    Wide rank; // of the replace track that gave it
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

FUNCTION Word combine(Scope scope, Run run, int property, Word value, Word change) {
    Mask adds = has_flag(run.flags, MOTION_ADD);
    if (property == PROPERTY_COLOR) {
        return combine_colors(value, change, adds);
    }
    Real product = real_of(value) * real_of(change);
    if (property <= PROPERTY_Y) {
        product += view(scope, VIEW_ORIGIN + property) * (real_of(change) - 1.0F);
    }
    return bits_of(choose(adds, real_of(value) + real_of(change), product));
}

// A sprite with no size of its own has a negative one.
FUNCTION Word base_value(Scope scope, int property, Word index, Real natural) {
    Word value = column(scope, property, index);
    if (property == PROPERTY_SIZE && SHOWS(STYLE_SPRITE)) {
        return bits_of(choose(real_of(value) < 0.0F, natural, real_of(value)));
    }
    return value;
}

// Applies one track to one property, in the lanes of `acts`.
FUNCTION Claim apply_track(Scope scope, Run run, Mask acts, bool combining, int property,
                           Claim claim, Word index, Word number, Real natural) {
    Word offset =
        (property == PROPERTY_COLOR ? run.extras : run.channels >> ((property & 7) * 4)) & 15U;
    acts = both(acts, offset != 0U);
    if (HAS(FEATURE_SEVERAL) && !combining) {
        Mask takes = either(has_flag(run.state, TRACK_HAS_TAKEN),
                            both(has_flag(run.state, TRACK_TAKES_OVER), run.started));
        Wide rank = rank_of(run, either(run.started, takes));
        if (HAS(FEATURE_RELEASE)) { // it stands for the base, which every later track replaces
            rank = choose_wide(has_flag(run.state, TRACK_RELEASED), wide(word(0U), word(0U)), rank);
        }
        acts = both(acts, either(takes, is_not_negative(subtract_wide(rank, claim.rank))));
        claim.rank = choose_wide(acts, rank, claim.rank);
    }
    if (any_lane(acts)) {
        Word value = sample_channel(scope, run, offset, number, property == PROPERTY_COLOR);
        if (HAS(FEATURE_RELEASE)) {
            value = choose_word(has_flag(run.state, TRACK_RELEASED),
                                base_value(scope, property, index, natural), value);
        }
        if (combining) {
            value = combine(scope, run, property, claim.value, value);
        }
        claim.value = choose_word(acts, value, claim.value);
    }
    return claim;
}

FUNCTION Word wrap(Scope scope, int axis, Word position, Word base_size) {
    Real margin = real_of(base_size) * view(scope, VIEW_WRAP_MARGIN + axis);
    Real size = view(scope, VIEW_WRAP_SIZE + axis) + margin + margin;
    Real turns =
        round_down((real_of(position) - view(scope, VIEW_WRAP_START + axis) + margin) / size);
    return bits_of(real_of(position) - turns * size);
}

FUNCTION Mask has_position(Item item) {
    return both(is_finite(real_of(item.values[PROPERTY_X])),
                is_finite(real_of(item.values[PROPERTY_Y])));
}

FUNCTION Mask is_in_round(Scope scope, Word track, bool combining) {
    if (!HAS(FEATURE_COMBINE)) {
        return track != 0U;
    }
    Mask combines =
        has_flag(record(scope, track_texel(scope, track * 2U).x).z, MOTION_ADD | MOTION_MULTIPLY);
    return combining ? combines : unless(track != 0U, combines);
}

// What tracks do to an item besides setting its properties.
STRUCT(Life) {
    Pair thrown;
    Mask transient; // it has such a track
    Mask running;   // and one of those runs
};

FUNCTION Life live(Scope scope, Life life, Run run, Mask acts, Word number) {
    if (HAS(FEATURE_TRANSIENT)) {
        Mask governs = has_flag(run.flags, MOTION_TRANSIENT);
        life.transient = either(life.transient, governs);
        life.running = either(life.running, both(governs, run.running));
    }
    if (HAS(FEATURE_LAUNCH) && any_lane(both(acts, run.extras > 15U))) {
        Pair flight = sample_launch(scope, run, number);
        life.thrown.x += choose(acts, flight.x, real(0.0F));
        life.thrown.y += choose(acts, flight.y, real(0.0F));
    }
    return life;
}

#define BEGIN_PROPERTY(property)                                                                   \
    claims[property].value = item.values[property];                                                \
    claims[property].rank = wide(word(0U), word(0U));
#define APPLY_TRACK(property)                                                                      \
    claims[property] = apply_track(scope, run, acts, combining, property, claims[property], index, \
                                   number, item.natural);
#define END_PROPERTY(property) item.values[property] = claims[property].value;
#define LOAD_PROPERTY(property)                                                                    \
    item.values[property] = base_value(scope, property, index, item.natural);

// An item's tracks lie in its slots in the order of their creation. A first round over them settles
// the replace tracks, and a second applies those that add or multiply.
FUNCTION Item evaluate(Scope scope, Word index) {
    Item item;
    item.present = column(scope, COLUMN_DEAD, index) == 0U;
    item.natural = real(1.0F);
    if (SHOWS(STYLE_SPRITE)) {
        Word frame = frame_number(scope, column(scope, PROPERTY_FRAME, index));
        item.natural = real_of(record(scope, image_address(scope) + frame * 3U + 1U).x);
    }
    EACH_PROPERTY(LOAD_PROPERTY)
    item.present = both(item.present, has_position(item));
    Word base_size = item.values[PROPERTY_SIZE];
    if (HAS(FEATURE_TRACKS)) {
        Claim claims[PROPERTY_COUNT];
        EACH_ANIMATED(BEGIN_PROPERTY)
        Word number =
            HAS(FEATURE_FRESH) ? index + column(scope, COLUMN_NUMBER_OFFSET, index) : index;
        Life life;
        life.thrown = pair(real(0.0F), real(0.0F));
        life.transient = life.running = mask(false);
        int slots = slot_count(scope);
        for (int turn = 0; turn < (HAS(FEATURE_COMBINE) ? slots * 2 : slots); turn++) {
            bool combining = HAS(FEATURE_COMBINE) && turn >= slots;
            Word track = slot(scope, combining ? turn - slots : turn, index);
            Mask acts = is_in_round(scope, track, combining);
            if (any_lane(acts)) {
                Run run = run_track(scope, track, index);
                acts = both(acts, track_in_view(scope, track, run));
                life = live(scope, life, run, acts, number);
                acts = combining ? both(acts, run.started) : acts;
                EACH_ANIMATED(APPLY_TRACK)
            }
        }
        EACH_ANIMATED(END_PROPERTY)
        if (HAS(FEATURE_LAUNCH)) {
            item.values[PROPERTY_X] = bits_of(real_of(item.values[PROPERTY_X]) + life.thrown.x);
            item.values[PROPERTY_Y] = bits_of(real_of(item.values[PROPERTY_Y]) + life.thrown.y);
        }
        item.present = unless(item.present, unless(life.transient, life.running));
    }
    if (SHOWS(STYLE_WRAP)) {
        item.values[PROPERTY_X] = wrap(scope, 0, item.values[PROPERTY_X], base_size);
        item.values[PROPERTY_Y] = wrap(scope, 1, item.values[PROPERTY_Y], base_size);
    }
    item.present = both(item.present, has_position(item));
    return item;
}
