#include "core/model.h"

#include "core/picture.h"
#include "core/support.h"

#include <string.h>

enum {
    MOST_ITEMS = 600,
    MOST_TRACKS = 24,
    PROPERTIES = 2, // x and y
};

typedef struct model_track {
    spg_track handle;
    bool is_to, for_later_items, yoyo;
    spg_mode mode;
    unsigned properties; // a bit each; 0 for an unused entry
    unsigned released;   // properties that were set on the whole layer after it had finished
    uint32_t serial;
    double start, duration, loop, from, to;
} model_track;

// An item's part in a track.
typedef struct model_run {
    unsigned properties; // that no later track has taken over
    unsigned released;   // that were given a value after it had finished
    double start, from[PROPERTIES], to;
} model_run;

typedef struct model_item {
    uint64_t number, turn;
    double base[PROPERTIES];
    model_run runs[MOST_TRACKS];
} model_item;

static struct {
    spg_target layer;
    model_item items[MOST_ITEMS];
    model_track tracks[MOST_TRACKS];
    uint32_t count, serial;
    uint64_t next_number, next_turn;
    double now;
    double corner; // the x and y at the top left of the stage
    double defaults[PROPERTIES];
    bool has_gaps;
} model;

void model_begin(double corner, bool has_gaps) {
    memset(&model, 0, sizeof model);
    model.layer = add_layer(.values = {.size = RANDOM(3, 9),
                                       .color = RANDOM(0xff0000, 0x00ffff),
                                       .x = N(corner),
                                       .y = N(corner)},
                            .style.view = corner != 0 ? (spg_rect){corner, corner, corner + WIDTH,
                                                                   corner + HEIGHT}
                                                      : (spg_rect){0});
    model.corner = model.defaults[0] = model.defaults[1] = corner;
    model.has_gaps = has_gaps;
    model.now = spg_stage_describe(stage).time;
}

// Tracks take the entries in turn, so this is the order of their creation.
static uint32_t entry_by_age(uint32_t age) {
    return (model.serial + age) % MOST_TRACKS;
}

static double value_in_run(const model_track *track, const model_run *run, int property) {
    const double cycles = fmin(fmax(model.now - run->start, 0) / track->duration, track->loop);
    const double cycle = fmin(floor(cycles), ceil(track->loop) - 1);
    const double share = track->yoyo && fmod(cycle, 2) == 1 ? 1 - (cycles - cycle) : cycles - cycle;
    if (share == 0 || share == 1) { // the other key may be missing
        return share == 0 ? run->from[property] : run->to;
    }
    return run->from[property] + (run->to - run->from[property]) * share;
}

static double replaced_value(const model_item *item, int property) {
    double value = item->base[property];
    double best = -INFINITY;
    for (uint32_t age = 0; age < MOST_TRACKS; age++) {
        const model_track *track = &model.tracks[entry_by_age(age)];
        const model_run *run = &item->runs[entry_by_age(age)];
        const double rank = run->start <= model.now ? run->start : -1e9 - run->start;
        if (run->properties >> property & 1 && track->mode == SPG_MODE_REPLACE && rank >= best) {
            best = rank;
            value = run->released >> property & 1 ? item->base[property]
                                                  : value_in_run(track, run, property);
        }
    }
    return value;
}

static double value_of(const model_item *item, int property) {
    double value = replaced_value(item, property);
    for (uint32_t age = 0; age < MOST_TRACKS; age++) {
        const model_track *track = &model.tracks[entry_by_age(age)];
        const model_run *run = &item->runs[entry_by_age(age)];
        if (run->properties >> property & 1 && track->mode != SPG_MODE_REPLACE &&
            run->start <= model.now) {
            const double change = value_in_run(track, run, property);
            value = track->mode == SPG_MODE_ADD ? value + change : value * change;
        }
    }
    return value;
}

// Present items, and the target that covers them along with any removed ones between.
typedef struct range {
    model_item *first, *end;
    spg_target target;
    uint32_t length; // of an array for it
} range;

static range choose_range(uint32_t most) {
    if (most > MOST_ITEMS / 2 && random_below(3) == 0) {
        return (range){model.items, model.items + model.count, model.layer, model.count};
    }
    const uint32_t first = random_below(model.count);
    const uint32_t count = random_below(2) ? 1 : 1 + random_below(most);
    model_item *end = model.items + (first + count < model.count ? first + count : model.count);
    const uint64_t number = model.items[first].number;
    const uint32_t length = (uint32_t)(end[-1].number + 1 - number);
    return (range){model.items + first, end,
                   spg_target_items((spg_items){model.layer.items.layer, number, length}), length};
}

// Whole numbers, so that ties and boundaries are common.
static spg_value choose_value(const range *items, bool varies, uint32_t below) {
    static double arrays[2][1 << 16];
    static uint32_t turn;
    double *numbers = arrays[turn++ % 2];
    assert_true(items->length <= COUNT_OF(arrays[0]));
    for (uint32_t i = 0; varies && i < items->length; i++) {
        numbers[i] = random_below(below);
    }
    return varies ? spg_value_doubles(numbers, items->length) : N(random_below(below));
}

// The same from the layer's corner, with a missing number here and there.
static spg_value choose_position(const range *items, bool varies) {
    spg_value value = choose_value(items, varies, HEIGHT);
    double *numbers = (double *)value.data;
    value.a += model.corner;
    for (uint32_t i = 0; i < value.count; i++) {
        numbers[i] = model.has_gaps && random_below(8) == 0 ? NAN : numbers[i] + model.corner;
    }
    return value;
}

static bool has_finished(const model_track *track) {
    return track->is_to && model.now >= track->start + track->duration;
}

static void give_value(model_item *item, int property, double value) {
    item->base[property] = value;
    for (uint32_t entry = 0; entry < MOST_TRACKS; entry++) {
        item->runs[entry].released |= has_finished(&model.tracks[entry]) ? 1U << property : 0;
    }
}

static void pass_time(double elapsed) {
    model.now += elapsed;
    advance(elapsed);
}

static double value_for(const spg_value *value, const range *items, const model_item *item) {
    const uint64_t index = items->target.kind == SPG_TARGET_LAYER
                               ? (uint64_t)(item - items->first)
                               : item->number - items->first->number;
    return value->data ? ((const double *)value->data)[index] : value->a;
}

// An item that joins a tween sets out from whichever older tracks the stage has kept, which the
// model does not know. So items are added only once such tweens have finished.
static void add_some(void) {
    const uint32_t count = random_below(2) ? 1 : 1 + random_below(80);
    if (model.count + count > MOST_ITEMS) {
        return;
    }
    for (const model_track *track = model.tracks; track < model.tracks + MOST_TRACKS; track++) {
        if (track->is_to && track->for_later_items && !has_finished(track)) {
            pass_time(track->start + track->duration - model.now);
        }
    }
    const range added = {model.items + model.count, .length = count};
    spg_values values = {0};
    values.x = random_below(4) ? choose_position(&added, random_below(2)) : values.x;
    values.y = random_below(4) ? choose_position(&added, random_below(2)) : values.y;
    assert_int_equal(make_items(model.layer, count, &values).items.first, model.next_number);
    for (uint32_t i = 0; i < count; i++) {
        model_item *item = &model.items[model.count++];
        *item = (model_item){
            model.next_number++, model.next_turn++, {model.defaults[0], model.defaults[1]}};
        for (uint32_t entry = 0; entry < MOST_TRACKS; entry++) {
            const model_track *track = &model.tracks[entry];
            item->runs[entry] = (model_run){track->for_later_items ? track->properties : 0,
                                            track->released,
                                            track->start,
                                            {track->from, track->from},
                                            track->to};
        }
        for (int property = 0; property < PROPERTIES; property++) {
            const spg_value *value = property ? &values.y : &values.x;
            if (value->kind) {
                give_value(item, property, value_for(value, &added, item));
            }
        }
    }
}

static void remove_some(void) {
    const range items = choose_range(random_below(40) ? 70 : MOST_ITEMS);
    assert_ok(spg_items_remove(stage, items.target));
    if (items.target.kind == SPG_TARGET_ITEMS) {
        assert_stale(spg_items_remove(stage, items.target));
    }
    memmove(items.first, items.end,
            (size_t)(model.items + model.count - items.end) * sizeof *items.end);
    model.count -= (uint32_t)(items.end - items.first);
}

static void edit_some(void) {
    const range items = choose_range(MOST_ITEMS);
    const uint32_t property = random_below(PROPERTIES);
    spg_values values = {0};
    spg_value *value = property ? &values.y : &values.x;
    *value = choose_position(&items, random_below(2));
    assert_ok(spg_target_set(stage, items.target, &values));
    for (model_item *item = items.first; item < items.end; item++) {
        give_value(item, (int)property, value_for(value, &items, item));
    }
    if (items.target.kind == SPG_TARGET_LAYER) {
        model.defaults[property] = value->data ? model.defaults[property] : value->a;
        for (model_track *track = model.tracks; track < model.tracks + MOST_TRACKS; track++) {
            track->released |= has_finished(track) ? 1U << property : 0;
        }
    }
}

static void raise_some(void) {
    const range items = choose_range(60);
    assert_ok(spg_items_bring_to_front(stage, items.target.items));
    for (model_item *item = items.first; item < items.end; item++) {
        item->turn = model.next_turn++;
    }
}

static void cancel(uint32_t entry) {
    model_track *track = &model.tracks[entry];
    bool matters = track->for_later_items && track->properties;
    for (model_item *item = model.items; item < model.items + model.count; item++) {
        for (int property = 0; track->is_to && property < PROPERTIES; property++) {
            if (item->runs[entry].properties >> property & 1) {
                item->base[property] = replaced_value(item, property);
            }
        }
        matters |= item->runs[entry].properties != 0;
        item->runs[entry].properties = 0;
    }
    const spg_status status = spg_track_cancel(stage, track->handle);
    assert_true(status == SPG_OK || (status == SPG_ERROR_STALE && !matters));
    *track = (model_track){0};
}

static void take_over(model_item *item, model_run *run) {
    for (int property = 0; property < PROPERTIES; property++) {
        run->from[property] = replaced_value(item, property);
    }
    for (uint32_t entry = 0; entry < MOST_TRACKS; entry++) {
        if (model.tracks[entry].mode == SPG_MODE_REPLACE) {
            item->runs[entry].properties &= ~run->properties;
        }
    }
}

static model_track choose_track(bool is_to) {
    model_track track = {.is_to = is_to, .loop = 1, .start = model.now};
    track.properties = 1 + random_below(3);
    track.duration = 50 + random_below(8) * 50.0;
    if (!is_to) {
        track.mode = (spg_mode)(random_below(5) % (model.corner != 0 ? 2 : 3));
        track.yoyo = random_below(2);
        track.loop = random_below(4) ? 0.5 + random_below(6) * 0.5 : SPG_FOREVER;
        track.start += random_below(30) * 10.0 - 200;
        track.from = track.mode == SPG_MODE_REPLACE ? model.corner + random_below(HEIGHT) : 1;
    }
    return track;
}

static void animate_some(bool is_to) {
    const uint32_t entry = entry_by_age(0);
    cancel(entry);
    const range items = choose_range(MOST_ITEMS);
    const bool whole = items.target.kind == SPG_TARGET_LAYER;
    model_track track = choose_track(is_to);
    const bool varies = random_below(2);
    const spg_value to = track.mode == SPG_MODE_REPLACE ? choose_position(&items, varies)
                                                        : choose_value(&items, varies, 3);
    const spg_value delay = is_to ? N(0) : choose_value(&items, random_below(3) == 0, 100);
    const spg_key keys[] = {{0, N(track.from)}, {track.duration, to}};
    const spg_channel by_keys[] = {{SPG_X, keys, 2}, {SPG_Y, keys, 2}};
    const spg_channel by_to[] = {{SPG_X, .to = to}, {SPG_Y, .to = to}};
    track.handle =
        animate(items.target, (is_to ? by_to : by_keys) + (track.properties == 2),
                1 + (track.properties == 3), .start = is_to ? (spg_value){0} : N(track.start),
                .delay = delay, .duration = N(track.duration), .loop = track.loop,
                .yoyo = track.yoyo, .mode = track.mode);
    for (model_item *item = items.first; item < items.end; item++) {
        model_run run = {track.properties,
                         0,
                         track.start + value_for(&delay, &items, item),
                         {track.from, track.from},
                         value_for(&to, &items, item)};
        if (is_to) {
            take_over(item, &run);
        }
        item->runs[entry] = run;
    }
    track.for_later_items = whole && !to.data && !delay.data;
    for (model_track *older = model.tracks;
         is_to && track.for_later_items && older < model.tracks + MOST_TRACKS; older++) {
        older->properties &= older->mode == SPG_MODE_REPLACE ? ~track.properties : ~0U;
    }
    track.start += delay.a;
    track.to = to.a;
    model.tracks[entry] = track;
    model.serial++;
}

// Each fails only after it has begun to prepare its edit.
static void make_failing_call(void) {
    const range items = choose_range(MOST_ITEMS);
    const spg_value position = choose_position(&items, true);
    const spg_channel channels[] = {{SPG_X, .to = position}, {SPG_OPACITY, .to = N(NAN)}};
    const uint32_t choice = random_below(4);
    if (choice == 0) {
        assert_invalid(spg_target_set(stage, items.target, &(spg_values){position, .size = N(-1)}),
                       "size");
    } else if (choice == 1) {
        assert_invalid(spg_layer_add(stage, model.layer.items.layer, 2,
                                     &(spg_values){N(1), EACH(1, 2, 3)}, NULL),
                       "y");
    } else if (choice == 2) {
        assert_invalid(try_animate(items.target, channels, 2), "opacity");
    } else {
        heap.countdown = 1 + random_below(3);
        const spg_status status = try_animate(items.target, channels, 2);
        heap.countdown = 0;
        assert_true(status == SPG_ERROR_MEMORY || status == SPG_ERROR_INVALID);
    }
}

void model_step(void) {
    static spg_color pixels[AREA];
    if (random_below(8) == 0) {
        paint_on_cpu(pixels, WIDTH, HEIGHT);
    }
    if (model.count && random_below(8) == 0) {
        make_failing_call();
    }
    const uint32_t choice = model.count ? random_below(15) : 0;
    if (choice < 3) {
        add_some();
    } else if (choice < 5) {
        remove_some();
    } else if (choice < 8) {
        animate_some(choice >= 6);
    } else if (choice == 8 || choice == 11) {
        edit_some();
    } else if (choice == 9) {
        raise_some();
    } else if (choice == 10) {
        cancel(random_below(MOST_TRACKS));
    } else {
        pass_time(random_below(20) * 10.0);
    }
}

static const model_item *find(uint64_t number) {
    uint32_t low = 0;
    for (uint32_t step = 1024; step; step /= 2) {
        low += low + step < model.count && model.items[low + step].number <= number ? step : 0;
    }
    assert_int_equal(model.items[low].number, number);
    return &model.items[low];
}

void model_check(void) {
    static spg_item_state states[MOST_ITEMS + 1];
    static spg_items order[MOST_ITEMS];
    uint32_t count = 0;
    assert_ok(spg_items_get(stage, model.layer, 0, states, MOST_ITEMS + 1, &count));
    assert_int_equal(count, model.count);
    uint32_t visible = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double wanted[] = {value_of(&model.items[i], 0), value_of(&model.items[i], 1)};
        const double got[] = {states[i].x, states[i].y};
        assert_int_equal(states[i].number, model.items[i].number);
        assert_int_equal(states[i].visible, !isnan(wanted[0] + wanted[1]));
        for (int property = 0; property < PROPERTIES; property++) {
            assert_int_equal(isnan(got[property]) != 0, isnan(wanted[property]) != 0);
            // On its way, a position has 14 digits.
            assert_near(isnan(got[property]) ? 0 : got[property] - wanted[property], 0,
                        0.01 + model.corner * 1e-14);
        }
        visible += states[i].visible;
    }
    for (int i = 0; count && i < 3; i++) {
        const uint32_t index = random_below(count);
        assert_int_equal(item_of(model.layer, index).items.first, model.items[index].number);
    }
    assert_ok(
        spg_stage_pick_rect(stage, (spg_rect){-1e6, -1e6, 1e6, 1e6}, order, MOST_ITEMS, &count));
    assert_int_equal(count, visible);
    for (uint32_t i = 1; i < count; i++) {
        assert_true(find(order[i - 1].first)->turn < find(order[i].first)->turn);
    }
}
