// From the two ends of a link to its line.
#pragma once

STRUCT(End) {
    Pair at;     // where it is drawn, on the target
    Real radius; // half its size there
    Real alpha;  // 0 if it is not drawn
    Word color;
};

// A link is a texel: the indices of two items, a width and a colour. The second index is NO_ITEM
// for the pointer.
FUNCTION Line line_of_link(Scope scope, Texel link, End from, End to) {
    Real radius = real_of(link.z) * (view(scope, VIEW_SCALE) * 0.5F);
    Real alpha = lesser(from.alpha, to.alpha) * channel_of(link.w, 3) * (1.0F / 255.0F);
    return make_line(from.at, to.at, pair(radius, radius), pair(alpha, alpha));
}

// Without a colour of its own, it has the mean of its items'.
FUNCTION Word color_of_link(Scope scope, Texel link, End from, End to) {
    Word other = choose_word(link.y == NO_ITEM, from.color, to.color);
    Word mean = (from.color & other) + (((from.color ^ other) & 0xfefefefeU) >> 1);
    return choose_word(view(scope, VIEW_LINK_COLORED) > 0.0F, link.w, mean);
}
