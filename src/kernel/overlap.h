// In a bend that is tight for a trail's width, its lines have round ends and overlap. Each then
// adds only the ink that the newer ones have not laid, so the bend has no gap and no darker patch.
//
// The dialect has NewerLines, which stands for the lines before one line, and the functions named
// ..._newer(), which read them by their number, as in Line.overlaps.
#pragma once

// The ink that newer lines have laid on a pixel during the same pass of the item, or any amount
// from `enough` on. A trail that goes away and comes back lies on top of itself.
LARGE_FUNCTION Real ink_already_laid(NewerLines lines, Pair at, Pair start, Pair overlaps,
                                     Real head_radius, Real enough) {
    Real laid = real(0.0F);
    Real farthest = real(0.0F);
    Real inverse_radius = 1.0F / (head_radius + 0.5F);
    Mask open = enough > 0.0F;
    for (Real number = real(0.0F); any_lane(both(open, number < overlaps.y)); number += 1.0F) {
        Pair end = start;
        Pair offset = minus(at, end);
        start = start_of_newer(lines, number);
        farthest = greater(farthest, length_of(offset));
        Real same_pass = unit(LINE_PASS_RADII - farthest * inverse_radius);
        if (any_lane(number >= overlaps.x)) {
            Pair way = minus(start, end);
            Real square = dot_of(way, way);
            Real along = dot_of(offset, way);
            Real share = unit(along / greater(square, real(1e-12F)));
            Real away = length_of(minus(offset, pair(way.x * share, way.y * share)));
            Real cover = unit(part_way(radii_of_newer(lines, number), 1.0F - share) + 0.5F - away);
            Real ink = cover * last_alpha_of_newer(lines, number) * same_pass;
            Mask reaches = both(is_long_enough(square),
                                either(along >= 0.0F, ends_round_newer(lines, number)));
            laid = greater(laid, choose(both(open, reaches), ink, real(0.0F)));
        }
        open = both(open, both(laid < enough, same_pass > 0.0F));
    }
    return laid;
}

// What to blend on top of the ink `laid`, so that the two together look like the ink `wanted`. It
// gives one channel, premultiplied, of a colour that has `channel` and `alpha` where its ink is 1.
FUNCTION Real top_up(Uint blend, Real channel, Real alpha, Real laid, Real wanted) {
    Real more = greater(wanted - laid, real(0.0F));
    if (blend == BLEND_ADD) {
        return channel * more;
    }
    Real strength = blend == BLEND_SCREEN ? channel : alpha;
    Real share = more / greater(1.0F - strength * laid, real(1e-4F));
    if (blend == BLEND_MULTIPLY) {
        Real darkness = alpha - channel;
        return alpha * share - darkness * more / greater(1.0F - darkness * laid, real(1e-4F));
    }
    return channel * share;
}
