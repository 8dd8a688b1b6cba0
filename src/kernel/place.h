// From an item's properties to its spot.
#pragma once

// Each level serves alone over most of its range, so that most sprites read only one.
FUNCTION Word choose_level(Scope scope, Texel levels, Real area_scale) {
    Real shrink = real_of(levels.z) * real_of(levels.z) / area_scale;
    // A float's bits are its logarithm, near enough and the same everywhere.
    Real octaves = to_real(bits_of(magnitude(shrink))) * (0.5F / 8388608.0F) - 64.0F;
    Real whole = round_down(octaves);
    Real level = limit(whole + unit((octaves - whole) * 3.0F), real(0.0F), to_real(levels.y));
    Word steps = round_to_word(level * 128.0F);
    Mask sharp = both(view(scope, VIEW_NEAREST) > 0.0F, steps == 0U);
    return ((levels.x << LEVEL_SHIFT) + steps) | choose_word(sharp, word(LEVEL_SHARP), word(0U));
}

// Most at the pointer and smoothly none at the radius. Followers stop at the pointer.
FUNCTION Pair push(Scope scope, Pair point) {
    Pair away = pair(point.x - view(scope, VIEW_PUSH_X), point.y - view(scope, VIEW_PUSH_Y));
    Real gap = root(away.x * away.x + away.y * away.y) + 0.001F;
    Real nearness = unit(1.0F - gap / view(scope, VIEW_PUSH_RADIUS));
    Real amount = greater(view(scope, VIEW_PUSH_DISTANCE) * nearness * nearness / gap, real(-1.0F));
    return pair(point.x + away.x * amount, point.y + away.y * amount);
}

// Thinner than a pixel or two, a shape would flicker as it moves, so it keeps that size and fades.
FUNCTION Real drawn_half(Scope scope, Real half_size) {
    Real drawn = limit(magnitude(half_size), view(scope, VIEW_THINNEST), real(4194304.0F));
    return with_sign(drawn, half_size);
}

FUNCTION Pair to_target(Scope scope, Number across, Number down) {
    Real x = SHOWS(STYLE_PRECISE)
                 ? distance_past(across, view(scope, VIEW_MARK), view(scope, VIEW_MARK_REST))
                 : real_of(across.bits);
    Real y = SHOWS(STYLE_PRECISE)
                 ? distance_past(down, view(scope, VIEW_MARK + 1), view(scope, VIEW_MARK_REST + 1))
                 : real_of(down.bits);
    return pair(x * view(scope, VIEW_XX) + y * view(scope, VIEW_YX) + view(scope, VIEW_X),
                x * view(scope, VIEW_XY) + y * view(scope, VIEW_YY) + view(scope, VIEW_Y));
}

FUNCTION Mask touches_target(Scope scope, Pair centre, Pair reach) {
    Pair middle = pair(view(scope, VIEW_WIDTH) * 0.5F, view(scope, VIEW_HEIGHT) * 0.5F);
    return both(magnitude(centre.x - middle.x) < middle.x + reach.x,
                magnitude(centre.y - middle.y) < middle.y + reach.y);
}

// How an item rounds, as a share of 2^32. Steps of the golden ratio give any run of items all
// grains evenly. It goes by the item's stable number, so that compaction changes no pixel.
FUNCTION Word grain_of(Scope scope, Word index) {
    return (index + column(scope, COLUMN_NUMBER_OFFSET, index)) * 0x9e3779b9U + 0x80000000U;
}

FUNCTION Lens lens_in_view(Scope scope) {
    return lens_of(view(scope, VIEW_LENS), view(scope, VIEW_LENS + 1), view(scope, VIEW_LENS + 2),
                   view(scope, VIEW_LENS + 3));
}

// Round spots are seen through no lens but a mirror, which leaves them as they are.
FUNCTION Pair reach_in_view(Scope scope, Spot spot) {
    if (SHOWS(STYLE_LENS) && !SHOWS(STYLE_ROUND)) {
        return lensed_reach_of(lens_in_view(scope), spot);
    }
    return reach_of(spot);
}

// Turns a spot by at most 45 degrees, so that one of its axes lies along its way, and lengthens it
// backwards. The turn sets in over the first pixels, or a spot would snap round as it set out.
FUNCTION Spot stretch(Scope scope, Spot spot, Pair came) {
    Pair way = pair(came.x * view(scope, VIEW_XX) + came.y * view(scope, VIEW_YX),
                    came.x * view(scope, VIEW_XY) + came.y * view(scope, VIEW_YY));
    if (SHOWS(STYLE_LENS)) {
        way = through(reversed(lens_in_view(scope)), way);
    }
    Pair local = to_local(way, spot.axis);
    Mask lengthwise = magnitude(local.x) >= magnitude(local.y);
    Real along = choose(lengthwise, local.x, local.y);
    Real aside = choose(lengthwise, local.y, -local.x);
    Real reach = lesser(root(along * along + aside * aside), real(4194304.0F));
    Real slope = choose(reach > 0.001F, aside / along, real(0.0F)) * unit(reach * 0.5F);
    Real cosine = 1.0F / root(1.0F + slope * slope);
    spot.axis = rotate(spot.axis, pair(cosine, slope * cosine));
    spot.centre = pair(spot.centre.x - way.x * 0.5F, spot.centre.y - way.y * 0.5F);
    Pair more = pair(choose(lengthwise, reach * 0.5F, real(0.0F)),
                     choose(lengthwise, real(0.0F), reach * 0.5F));
    spot.half_size = pair(spot.half_size.x + negate_where(spot.half_size.x < 0.0F, more.x),
                          spot.half_size.y + negate_where(spot.half_size.y < 0.0F, more.y));
    return spot;
}

FUNCTION Spot place(Scope scope, Item item) {
    Spot spot;
    spot.centre = to_target(scope, position_of(item, PROPERTY_X), position_of(item, PROPERTY_Y));
    if (SHOWS(STYLE_PUSH)) {
        spot.centre = push(scope, spot.centre);
    }
    Pair anchor = spot.centre;
    Real size = greater(real_of(item.values[PROPERTY_SIZE]), real(0.0F)) * view(scope, VIEW_SCALE);
    Pair scale = pair(size * real_of(item.values[PROPERTY_SCALE_X]),
                      size * real_of(item.values[PROPERTY_SCALE_Y]));
    Pair middle = pair(0.5F - view(scope, VIEW_ANCHOR_X), 0.5F - view(scope, VIEW_ANCHOR_Y));
    Pair half_size = pair(real(0.5F), real(0.5F));
    spot.level = word(0U);
    if (SHOWS(STYLE_SPRITE)) {
        Word frame = image_address(scope) + frame_number(scope, item.values[PROPERTY_FRAME]) * 3U;
        Texel stored = stored_part(scope, frame);
        Texel source = record(scope, frame + 1U);
        Mask pivots = view(scope, VIEW_PIVOT) > 0.0F;
        middle.x = real_of(stored.x) - choose(pivots, real_of(source.z),
                                              real_of(source.x) * view(scope, VIEW_ANCHOR_X));
        middle.y = real_of(stored.y) - choose(pivots, real_of(source.w),
                                              real_of(source.y) * view(scope, VIEW_ANCHOR_Y));
        half_size = pair(real_of(stored.z), real_of(stored.w));
        scale = pair(scale.x / item.natural, scale.y / item.natural);
        spot.level = choose_level(scope, record(scope, frame + 2U), scale.x * scale.y);
    }
    Real angle = real_of(item.values[PROPERTY_ROTATION]) + view(scope, VIEW_ANGLE);
    spot.axis = pair(real(1.0F), real(0.0F));
    if (any_lane(angle != 0.0F)) {
        spot.axis = direction_of(angle);
    }
    middle = rotate(pair(middle.x * scale.x, middle.y * scale.y), spot.axis);
    spot.centre = pair(spot.centre.x + middle.x, spot.centre.y + middle.y);
    half_size = pair(half_size.x * scale.x, half_size.y * scale.y);
    spot.half_size = pair(drawn_half(scope, half_size.x), drawn_half(scope, half_size.y));
    if (SHOWS(STYLE_ROUND)) {
        spot.half_size = pair(magnitude(spot.half_size.x), magnitude(spot.half_size.x));
        spot.axis = pair(real(1.0F), real(0.0F));
    }

    if (SHOWS(STYLE_STRETCH)) {
        spot = stretch(scope, spot, item.way);
    }
    if (SHOWS(STYLE_LENS)) {
        middle =
            through(lens_in_view(scope), pair(spot.centre.x - anchor.x, spot.centre.y - anchor.y));
        spot.centre = pair(anchor.x + middle.x, anchor.y + middle.y);
    }

    Real thinnest = 1.0F / view(scope, VIEW_THINNEST);
    Real fade = unit(magnitude(half_size.x) * thinnest) * unit(magnitude(half_size.y) * thinnest);
    spot.color = item.values[PROPERTY_COLOR];
    Real alpha = (SHOWS(STYLE_STROKE) ? real(255.0F) : channel_of(spot.color, 3)) *
                 unit(real_of(item.values[PROPERTY_ALPHA])) *
                 (view(scope, VIEW_OPACITY) * (1.0F / 255.0F)) * fade;
    if (SHOWS(STYLE_STROKE)) {
        Real reach = view(scope, VIEW_STROKE_REACH);
        spot.half_size = pair(spot.half_size.x + with_sign(reach, spot.half_size.x),
                              spot.half_size.y + with_sign(reach, spot.half_size.y));
        spot.level = (spot.color >> 24) << LEVEL_SHIFT;
    }
    Mask seen = both(item.present, touches_target(scope, spot.centre, reach_in_view(scope, spot)));
    spot.alpha = choose(both(seen, alpha > 0.0F), alpha, real(0.0F));
    return spot;
}
