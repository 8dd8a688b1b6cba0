// Where a track's source was when an item's cycle began. See stage/birthplace_table.h.
#pragma once

STRUCT(Birth) {
    Pair place;
    Pair velocity; // what the item inherits, in units a second
    Mask born;
};

// It is measured from the track's start or from now, whichever is fewer periods away, so that a
// float of the distance is exact enough. The margin keeps rounding from missing a jump.
FUNCTION Wide time_of_birth(Run run) {
    Wide at = periods_in(run.elapsed, run.rate);
    Real since = to_real(at.high - run.cycle) + to_real(at.low) * (1.0F / 1073741824.0F);
    Real before = to_real(run.cycle);
    Mask early = either(run.cycle == 0U, before <= since);
    Real rate = to_real(run.rate.high) + to_real(run.rate.low >> 1) * (1.0F / 2147483648.0F);
    Real period = 4294967296.0F / greater(rate, real(1e-9F));
    Real ticks = choose(early, before, -since) * period;
    Real drift = before * period * (period * 6e-20F + 1e-15F); // of a rate that was rounded up
    ticks += magnitude(ticks) * 4e-7F + choose(run.cycle == 0U, real(0.0F), drift + 2.0F);
    Real coarse = round_down(ticks * (1.0F / 65536.0F));
    Wide way = add_wide(wide(to_word(coarse) << 16, to_word(round_down(coarse / 65536.0F))),
                        wide(to_word(ticks - coarse * 65536.0F), word(0U)));
    return add_wide(choose_wide(early, run.start, add_wide(run.start, run.elapsed)), way);
}

// `table` is the address of an spg_birthplaces_record, and `number` the item's stable one.
LARGE_FUNCTION Birth look_up_birth(Scope scope, Run run, Word table, Word number) {
    Texel time = record(scope, table);
    Texel ring = record(scope, table + 1U);
    Texel items = record(scope, table + 2U);
    Wide since = subtract_wide(time_of_birth(run), wide(time.x, time.y));
    Word ticks = (since.low >> time.z) | (since.high << 1 << (31U - time.z));
    ticks = choose_word(either(since.high >> time.z != 0U, ticks > time.w), time.w, ticks);
    ticks = choose_word(is_not_negative(since), ticks, word(0U));
    Word step = multiply_high(ticks, word(0xe90452d5U)) >> 13; // over BIRTHPLACE_TICKS
    Word row = ring.x + ((ring.z + step) & ring.w) * ring.y;
    Word count = record(scope, row).x;
    Word lane = word(0U);
    if (any_lane(count > 1U)) {
        lane = (number - items.x) % (count + count_of(count == 0U));
    }
    Texel cell = record(scope, row + 1U + lane);
    Real seconds = to_real(ticks - step * BIRTHPLACE_TICKS) * real_of((127U + time.z) << 23) *
                   (0.001F / to_real(word(BIRTHPLACE_TICKS)));
    Pair velocity = pair(real_of(cell.z), real_of(cell.w));
    Real chance = to_real(random_bits(word(0x5bd1e995U), number, run.cycle)) * (1.0F / 16777216.0F);
    Real least = chance * real_of(items.z);
    Birth birth;
    birth.born = both(
        both(count != 0U, is_finite(real_of(cell.x))),
        either(items.z == 0U, velocity.x * velocity.x + velocity.y * velocity.y > least * least));
    birth.place = where(birth.born, pair(real_of(cell.x) + velocity.x * seconds,
                                         real_of(cell.y) + velocity.y * seconds));
    birth.velocity = pair(velocity.x * real_of(items.y), velocity.y * real_of(items.y));
    return birth;
}
