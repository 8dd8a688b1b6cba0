// Items as lines see them: the two ends of a link, and the knots of a trail.
#pragma once

FUNCTION Mask is_placed(Pair at) {
    return both(is_finite(at.x), is_finite(at.y));
}

FUNCTION End end_of(Scope scope, Item item) {
    End end;
    end.at = to_target(scope, position_of(item, PROPERTY_X), position_of(item, PROPERTY_Y));
    if (SHOWS(STYLE_PUSH)) {
        end.at = push(scope, end.at);
    }
    end.radius = real_of(item.values[PROPERTY_SIZE]) * (view(scope, VIEW_SCALE) * 0.5F) *
                 lesser(magnitude(real_of(item.values[PROPERTY_SCALE_X])),
                        magnitude(real_of(item.values[PROPERTY_SCALE_Y])));
    end.color = item.values[PROPERTY_COLOR];
    end.alpha = channel_of(end.color, 3) * unit(real_of(item.values[PROPERTY_ALPHA])) *
                (view(scope, VIEW_OPACITY) * (1.0F / 255.0F));
    end.alpha = choose(both(item.present, is_placed(end.at)), end.alpha, real(0.0F));
    return end;
}

FUNCTION End pointer_end(Scope scope) {
    End end;
    end.at = pair(view(scope, VIEW_PUSH_X), view(scope, VIEW_PUSH_Y));
    end.radius = real(0.0F);
    end.alpha = real(1.0F);
    end.color = word(0U);
    return end;
}

// How many ticks ago an item was at a knot of its trail: see kernel/trail.h for their order.
FUNCTION Real age_of_knot(Scope scope, Word index, Word knot) {
    Real number = to_real(knot);
    Real step = view(scope, VIEW_TRAIL_STEP);
    Real past_tail = number - (view(scope, VIEW_TRAIL_KNOTS) - 2.0F);
    Real age = choose(number < 2.0F, (number - 1.0F) * step,
                      view(scope, VIEW_TRAIL_PHASE) + (number - 2.0F) * step);
    age = choose(past_tail < 0.0F, age, view(scope, VIEW_TRAIL_DURATION) + past_tail * step);
    Word birth = column(scope, COLUMN_BIRTH, index);
    Word lived =
        ((stage_time(scope, 0) >> BIRTH_SHIFT) | (stage_time(scope, 1) << (32 - BIRTH_SHIFT))) -
        birth + 1U;
    Mask is_young = both(birth != 0U, lived < (1U << (31 - BIRTH_SHIFT)));
    Real lifetime = to_real(((lived - 1U) << BIRTH_SHIFT) +
                            (stage_time(scope, 0) & ((1U << BIRTH_SHIFT) - 1U)));
    return choose(is_young, lesser(age, greater(lifetime, real(0.0F))), age);
}

FUNCTION Wide offset_of_age(Real age) {
    Word ticks = to_word(-age);
    return wide(ticks, word(0U) - (ticks >> 31));
}

// Small enough for a float to hold.
FUNCTION Word mark_of_knot(Item item, End end) {
    Word mark = ((item.lap << 2) & 0x3fffffU) | KNOT_PLACED | count_of(item.present);
    return choose_word(is_placed(end.at), mark, word(0U));
}
