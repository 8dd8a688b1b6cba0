// Choices are made one a statement, since C leaves the order of initialisers open.
#include "core/calls.h"

#include "support/message.h"
#include "support/valid.h"

enum {
    MOST_ELEMENTS = 128
};

// Room for the arrays of one call.
typedef struct scratch {
    double numbers[MOST_ELEMENTS];
    spg_key keys[3][6];
    spg_channel channels[3];
} scratch;

static uint32_t choose(caller *c, uint32_t count) {
    if (!c->left) {
        return 0;
    }
    c->left--;
    return *c->bytes++ % count;
}

static bool one_in(caller *c, uint32_t count) {
    return choose(c, count) == count - 1;
}

static double number(caller *c, double high) {
    static const double absurd[] = {NAN,  INFINITY, -INFINITY, 1e300, -1e300, 9e29, -9e29, 1e-300,
                                    1e-9, 1e-30,    1e13,      -1e13, 1e9,    4e6,  -1,    0};
    if (c->wild && one_in(c, 16)) {
        return absurd[choose(c, COUNT_OF(absurd))];
    }
    return choose(c, 17) * high / 16;
}

static double maybe(caller *c, uint32_t count, double high) {
    return one_in(c, count) ? number(c, high) : 0;
}

static spg_point point(caller *c, double high) {
    const double x = number(c, high);
    return (spg_point){x, number(c, high / 2)};
}

static spg_rect rect(caller *c) {
    const spg_point first = point(c, 40);
    const spg_point size = point(c, 300);
    return (spg_rect){first.x, first.y, first.x + size.x, first.y + size.y};
}

static double range_of(spg_property property) {
    static const double highs[SPG_PROPERTY_COUNT] = {200,      100, 24, 2,  2,  360, 2,   2,
                                                     0xfedcb0, 2,   2,  30, 30, 2,   360, 1};
    return highs[property];
}

static spg_value value(caller *c, scratch *room, double high, uint32_t length) {
    static const spg_formula formulas[] = {{"i + 1"}, {"abs(x) / 9 + random(1) + n + size"}};
    const uint32_t kind = choose(c, 12);
    if (kind == SPG_VALUE_FORMULA && one_in(c, 2)) {
        return spg_value_formula(&formulas[choose(c, COUNT_OF(formulas))]);
    }
    spg_value made = {kind < SPG_VALUE_ARRAY || kind > SPG_VALUE_DISTANCE ? SPG_VALUE_CONSTANT
                                                                          : (spg_value_kind)kind};
    made.a = number(c, high);
    made.b = number(c, high);
    if (made.kind == SPG_VALUE_ARRAY || made.kind == SPG_VALUE_PICK) {
        made.count = made.kind == SPG_VALUE_PICK || length > MOST_ELEMENTS ? 5 : length;
        made.data = room->numbers;
        for (uint32_t i = 0; i < MOST_ELEMENTS; i++) {
            room->numbers[i] = i % 3 ? made.a : made.b;
        }
    }
    return made;
}

static spg_value optional(caller *c, scratch *room, double high, uint32_t length) {
    return one_in(c, 3) ? value(c, room, high, length) : (spg_value){0};
}

static spg_handle forged(caller *c, spg_handle id) {
    if (c->wild && one_in(c, 32)) {
        id.index = choose(c, 8) - 1;
        id.generation += choose(c, 5) - 2;
    }
    return id;
}

static spg_layer some_layer(caller *c) {
    return (spg_layer){forged(c, c->layers[choose(c, 2)].id)};
}

static spg_track some_track(caller *c) {
    return (spg_track){forged(c, c->tracks[choose(c, KEPT)].id)};
}

static spg_composition some_composition(caller *c) {
    return one_in(c, 2) ? (spg_composition){forged(c, c->compositions[choose(c, 3)].id)} : STAGE;
}

// Also gives the length of an array for it.
static spg_target some_target(caller *c, uint32_t *length) {
    const uint32_t kind = choose(c, 10);
    *length = 1;
    if (kind < 5) {
        spg_items items = c->items[choose(c, KEPT)];
        items = kind < 2 ? spg_items_at(items, choose(c, items.count + 1)) : items;
        *length = items.count;
        return spg_target_items(items);
    }
    if (kind < 8) {
        const spg_layer layer = some_layer(c);
        spg_layer_info info = {0};
        (void)spg_layer_describe(c->stage, layer, &info);
        *length = info.count;
        return spg_target_layer(layer);
    }
    if (kind == 8) {
        return spg_target_variables();
    }
    return one_in(c, 2) ? spg_target_camera() : spg_target_pointer();
}

static spg_property some_property(caller *c) {
    return (spg_property)choose(c, one_in(c, 6) ? SPG_PROPERTY_COUNT : 2 + 8 * one_in(c, 2));
}

static spg_values some_values(caller *c, scratch *room, uint32_t length) {
    spg_values values = {0};
    for (uint32_t left = 1 + choose(c, 3); left--;) {
        const spg_property property = some_property(c);
        *spg_values_member(&values, property) = value(c, room, range_of(property), length);
    }
    return values;
}

static spg_layer_style some_style(caller *c) {
    spg_layer_style style = {(spg_shape)choose(c, 5)};
    style.blend = (spg_blend)choose(c, 3);
    style.filter = (spg_filter)choose(c, 2);
    style.hidden = one_in(c, 12);
    style.has_anchor = style.has_parallax = one_in(c, 3);
    style.anchor = point(c, 1);
    style.parallax = number(c, 2);
    style.view = one_in(c, 4) ? rect(c) : style.view;
    style.fit = (spg_fit)choose(c, 3);
    style.wrap = one_in(c, 4) ? (spg_wrap)choose(c, 3) : SPG_WRAP_NONE;
    style.wrap_rect = rect(c);
    style.orient = (spg_orient)one_in(c, 6);
    style.stretch = maybe(c, 8, 100);
    style.push.radius = maybe(c, 4, 50);
    style.push.distance = number(c, 60) - 30;
    style.trail.duration = maybe(c, 4, 400);
    style.trail.width = maybe(c, 2, 9);
    style.links.distance = maybe(c, 6, 40);
    style.links.pointer = maybe(c, 6, 40);
    style.stroke.width = maybe(c, 12, 4);
    style.stroke.color = 0x80ff00ffU;
    return style;
}

static spg_ease some_ease(caller *c) {
    static const char *const names[] = {"quad-in", "steps(3)", "back-out", "linear(0, 2 10%, 1)"};
    return (spg_ease){one_in(c, 4) ? names[choose(c, COUNT_OF(names))] : NULL};
}

static void fill_channel(caller *c, scratch *room, uint32_t index, bool to, uint32_t length) {
    spg_channel *channel = &room->channels[index];
    *channel = (spg_channel){some_property(c), .variable = &c->floats[index % 2]};
    channel->double_variable = one_in(c, 2) ? &c->doubles[index % 2] : NULL;
    if (to) {
        channel->to = value(c, room, range_of(channel->property), length);
        return;
    }
    spg_key *keys = room->keys[index];
    channel->keys = keys;
    channel->key_count = 1 + choose(c, 6);
    for (uint32_t i = 0; i < channel->key_count; i++) {
        keys[i].time = (i ? keys[i - 1].time : 0) + number(c, 160);
        keys[i].value = value(c, room, range_of(channel->property), length);
        keys[i].value.kind -= keys[i].value.kind == SPG_VALUE_DISTANCE;
        keys[i].ease = some_ease(c);
    }
}

// Turns the channels that have been made into formulas, or puts a path or an arc beside them.
static void vary_track(caller *c, scratch *room, uint32_t length, spg_let *let,
                       spg_track_desc *desc) {
    static const char *const texts[] = {"k + 9 * i / n", "k * u + noise(i, t / 99) + 1",
                                        "pointerX + cycle % 3"};
    const uint32_t kind = choose(c, 12);
    for (uint32_t i = 0; kind < 2 && i < desc->channel_count; i++) {
        spg_channel *channel = &room->channels[i];
        channel->key_count = channel->to.kind = SPG_VALUE_UNSET;
        channel->formula.text = texts[choose(c, COUNT_OF(texts))];
        *let = (spg_let){"k", value(c, room, 50, length)};
        desc->lets = let;
        desc->let_count = 1;
    }
    desc->path = kind == 2 ? "M9 9 q50 0 40 40 h-9 z" : NULL;
    desc->arc = kind == 3 ? value(c, room, 1, length) : desc->arc;
    desc->duration = one_in(c, 8) ? value(c, room, 480, length) : desc->duration;
}

static spg_status create_track(caller *c, scratch *room) {
    uint32_t length = 0;
    const spg_target target = some_target(c, &length);
    const bool to = one_in(c, 2);
    spg_track_desc desc = {room->channels, 1 + choose(c, 5) / 2};
    for (uint32_t i = 0; i < desc.channel_count; i++) {
        fill_channel(c, room, i, to, length);
    }
    desc.animation = one_in(c, 16) ? "spin" : NULL;
    if (one_in(c, 6)) {
        desc.launch.speed = value(c, room, 200, length);
        desc.launch.angle = desc.launch.drag = optional(c, room, 90, length);
    }
    if (one_in(c, 8)) {
        uint32_t ignored = 0;
        desc.source.target = some_target(c, &ignored);
        desc.source.inherit = maybe(c, 2, 1);
        desc.source.full_speed = maybe(c, 4, 100);
    }
    desc.composition = some_composition(c);
    desc.start = optional(c, room, 800, length);
    desc.delay = optional(c, room, 320, length);
    desc.speed = optional(c, room, 4, length);
    desc.duration = one_in(c, 3) ? N(number(c, 480)) : desc.duration;
    desc.stop = one_in(c, 12) ? N(number(c, 1600)) : desc.stop;
    desc.loop = one_in(c, 5) ? SPG_FOREVER : maybe(c, 3, 4);
    desc.rest = maybe(c, 6, 80);
    desc.ease = some_ease(c);
    desc.mode = to ? SPG_MODE_REPLACE : (spg_mode)(choose(c, 4) % 3);
    desc.yoyo = one_in(c, 3);
    desc.transient = one_in(c, 8);
    desc.fresh = one_in(c, 4);
    desc.prewarm = one_in(c, 6);
    spg_let let;
    vary_track(c, room, length, &let, &desc);
    return spg_track_create(c->stage, target, &desc, &c->tracks[choose(c, KEPT)]);
}

static spg_status create_layer(caller *c, scratch *room) {
    spg_layer_desc desc = {one_in(c, 2) ? "name" : NULL};
    desc.image = one_in(c, 3) ? c->images[choose(c, 2)] : desc.image;
    desc.style = some_style(c);
    desc.density = one_in(c, 6) ? 2000 : 0;
    desc.count = desc.density > 0 ? 0 : choose(c, 40);
    desc.values = some_values(c, room, desc.count);
    desc.values.x = desc.values.x.kind ? desc.values.x : RANDOM(0, 200);
    desc.values.y = desc.values.y.kind ? desc.values.y : RANDOM(0, 100);
    spg_track_desc flight = {.launch.speed = RANDOM(0, 90), .duration = N(number(c, 640))};
    flight.transient = one_in(c, 2);
    flight.loop = one_in(c, 6) ? SPG_FOREVER : 1;
    const spg_effect_layer part = {{.image = desc.image, .count = choose(c, 5)}, &flight, 1};
    const spg_effect effect = {&part, 1};
    if (one_in(c, 4)) {
        desc.image = (spg_image){0};
        desc.effect = &effect;
        desc.repeat = maybe(c, 3, 640);
    }
    spg_layer *layer = &c->layers[choose(c, 2)];
    spg_layer_info info;
    if (spg_layer_describe(c->stage, *layer, &info) == SPG_OK) {
        if (one_in(c, 4)) {
            spg_links_desc links = {.count = choose(c, 9)};
            links.from = value(c, room, info.count / 2.0, links.count);
            links.to = RANDOM(0, info.count);
            links.width = N(number(c, 4));
            return spg_layer_set_links(c->stage, *layer, &links);
        }
        return one_in(c, 4) ? spg_layer_remove(c->stage, *layer)
                            : spg_layer_set_style(c->stage, *layer, &desc.style);
    }
    return spg_layer_create(c->stage, &desc, layer);
}

static spg_status create_image(caller *c) {
    static const uint8_t pixels[8 * 8 * 4] = "Any bytes will do as pixels, so long as some show.";
    spg_frame frames[3] = {{"a", .width = 8, .height = 2}, {"b", .width = 1, .height = 1}};
    frames[2].x = choose(c, 4);
    frames[2].width = choose(c, 7);
    frames[2].height = choose(c, 7);
    frames[2].rotated = frames[2].has_pivot = one_in(c, 2);
    frames[2].trim_x = choose(c, 3);
    frames[2].pivot = point(c, 1);
    frames[2].scale = number(c, 2);
    const spg_animation spin = {"spin", (uint32_t[]){2, 0}, (double[]){number(c, 80), 50}, 2};
    const spg_image_desc desc = {"image", &(spg_page){pixels, 8, 8}, 1, frames, 3, &spin, 1};
    return spg_image_create(c->stage, &desc, &c->images[choose(c, 2)]);
}

static spg_status create_composition(caller *c) {
    spg_composition_desc desc = {"name", some_composition(c)};
    desc.start = one_in(c, 2) ? N(number(c, 800)) : desc.start;
    desc.duration = maybe(c, 3, 800);
    desc.loop = one_in(c, 6) ? SPG_FOREVER : maybe(c, 3, 4);
    desc.speed = maybe(c, 2, 4);
    desc.yoyo = one_in(c, 2);
    desc.paused = one_in(c, 6);
    desc.labels = &(spg_label){"label", 1};
    desc.label_count = choose(c, 2);
    return spg_composition_create(c->stage, &desc, &c->compositions[choose(c, 3)]);
}

static void listen(__attribute__((unused)) spg_event event, void *user) {
    caller *c = user;
    if (c->wild && c->depth < 3) {
        c->depth++;
        (void)make_call(c);
        c->depth--;
    }
}

static spg_status call_on_composition(caller *c) {
    const spg_composition composition = some_composition(c);
    switch (choose(c, 12)) {
    case 0:
        return spg_composition_pause(c->stage, composition);
    case 1:
        return spg_composition_reverse(c->stage, composition);
    case 2:
        return spg_composition_set_speed(c->stage, composition, number(c, 4) - 1);
    case 3:
        return spg_composition_cancel(c->stage, composition);
    case 4:
        return spg_composition_listen(c->stage, composition, (spg_listener){listen, c});
    case 5:
        return spg_composition_play(c->stage, composition);
    case 6:
    case 7:
        return spg_composition_seek(c->stage, composition, number(c, 1600));
    default:
        return create_composition(c);
    }
}

static spg_status call_on_stage(caller *c) {
    const spg_point at = point(c, 200);
    const spg_image image = {forged(c, c->images[choose(c, 3)].id)};
    spg_stage *draft = NULL;
    spg_items found[2];
    uint32_t count = 0;
    switch (choose(c, 10)) {
    case 0: // a larger stage could hold more items than a test has time for
        return spg_stage_resize(c->stage, fmin(100 + at.x, 400), fmin(50 + at.y, 400));
    case 1:
        return spg_stage_set_background(
            c->stage,
            &(spg_background){0x80402010, image, (spg_fit)choose(c, 4), {at.x}, .y = {at.y, 0.5}});
    case 2:
        return spg_stage_set_transform(c->stage, (double[]){1, at.y / 200, 0, 1, at.x / 9, 0});
    case 3:
        return spg_stage_pick(c->stage, at, found);
    case 4:
        return spg_stage_pick_rect(c->stage, rect(c), found, 2, &count);
    case 5:
        return spg_image_remove(c->stage, image);
    case 6:
        return spg_layer_move(c->stage, some_layer(c), 0);
    case 7:
        if (one_in(c, 4)) {
            const spg_status status = spg_stage_draft(c->stage, NULL, &draft);
            return status == SPG_OK ? spg_stage_commit(c->stage, draft) : status;
        }
        return spg_stage_set_duration(c->stage, at.x);
    default:
        return create_image(c);
    }
}

static spg_status call_on_target(caller *c, scratch *room) {
    uint32_t length = 0;
    const spg_target target = some_target(c, &length);
    spg_item_state states[4];
    spg_values values;
    switch (choose(c, 6)) {
    case 0:
    case 1:
        return spg_items_remove(c->stage, target);
    case 2:
        return spg_items_bring_to_front(c->stage, target.items);
    case 3:
        return spg_items_get(c->stage, target, choose(c, 200), states, 4, NULL);
    default:
        values = some_values(c, room, length);
        return spg_target_set(c->stage, target, &values);
    }
}

static spg_status add_some(caller *c, scratch *room) {
    const uint32_t count = one_in(c, 2) ? 1 : choose(c, MOST_ELEMENTS);
    const spg_values values = some_values(c, room, count);
    const spg_layer layer = some_layer(c);
    return spg_layer_add(c->stage, layer, count, &values, &c->items[choose(c, KEPT)]);
}

static spg_status choose_call(caller *c) {
    scratch room;
    switch (choose(c, 24)) {
    case 0:
    case 1:
        return create_layer(c, &room);
    case 2:
    case 3:
    case 4:
        return add_some(c, &room);
    case 5:
    case 6:
    case 7:
        return call_on_target(c, &room);
    case 8:
    case 9:
        return call_on_composition(c);
    case 10:
        return call_on_stage(c);
    case 11:
        return spg_track_cancel(c->stage, some_track(c));
    case 12:
        if (one_in(c, 4)) {
            return spg_track_set(c->stage, some_track(c), &(spg_let){"k", N(number(c, 50))}, 1);
        }
        return one_in(c, 3) ? spg_track_stop(c->stage, some_track(c))
                            : spg_track_listen(c->stage, some_track(c), (spg_listener){listen, c});
    case 13:
    case 14:
        return spg_stage_advance(c->stage, number(c, 320));
    default:
        return create_track(c, &room);
    }
}

spg_status make_call(caller *c) {
    const spg_status status = choose_call(c);
    require_valid(c->stage);
    return status;
}

bool call_works_or_says_why(caller *c) {
    clear_message(c->stage);
    return make_call(c) == SPG_OK || has_message(c->stage);
}
