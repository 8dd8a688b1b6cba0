#include "stage/links.h"

#include "anim/formula_value.h"
#include "stage/prepare.h"
#include "tracks/values.h"

enum {
    FROM,
    TO,
    WIDTH,
    COLOR,
    PARTS,
};

enum {
    SALT = SPG_SALT_FREE + 0x1140
};

static const char *const names[PARTS] = {"from", "to", "width", "color"};

void spg_links_free(spg_world *world, spg_links *links) {
    if (links->room) {
        spg_records_give(&world->timeline.records, links->address, links->room);
    }
    *links = (spg_links){0};
}

void spg_links_compact(spg_world *world, const spg_set *set, spg_links *links) {
    if (!links->count) {
        return;
    }
    uint32_t *const all = spg_records_edit(&world->timeline.records, links->address, links->count);
    uint32_t *kept = all;
    for (const uint32_t *link = all; link < all + (size_t)links->count * PARTS; link += PARTS) {
        const uint32_t moved[PARTS] = {spg_set_new_index(set, link[FROM]),
                                       spg_set_new_index(set, link[TO]), link[WIDTH], link[COLOR]};
        if (moved[FROM] != spg_set_new_index(set, link[FROM] + 1) &&
            moved[TO] != spg_set_new_index(set, link[TO] + 1)) {
            memcpy(kept, moved, sizeof moved);
            kept += PARTS;
        }
    }
    links->count = (uint32_t)(kept - all) / PARTS;
}

// Puts the name of a part before the message.
static spg_status name_fault(spg_error *error, uint32_t part) {
    return SPG_INVALID(error, "links.%s%s", names[part], error->text);
}

// Numbers that are worked out, such as random ones, are rounded down. One that is given must be
// whole. An index that is missing hides its line.
static spg_status check_index(const spg_feed *feed, uint32_t line, double number, uint32_t live,
                              spg_error *error) {
    const bool given = !feed->value || spg_value_is_list(feed->value);
    if (given && number != floor(number)) {
        return SPG_INVALID(error, "[%u]: %.10g is not a whole number", line, number);
    }
    if (number < 0 || number >= live) {
        return SPG_INVALID(error, "[%u]: there is no item %.10g in a layer of %u", line, number,
                           live);
    }
    return SPG_OK;
}

// `words` has room for a word for each line, and `present` lists the layer's present items.
static spg_status write_part(spg_world *world, const spg_set *items, const spg_feed *feed,
                             uint32_t part, const spg_links *links, uint32_t *words,
                             const uint32_t *present) {
    spg_set lines; // for values to see each line as an item
    spg_set_init(&lines, items->seed, false);
    lines.count = lines.live = links->count;
    const spg_selection all = spg_select_all(&lines);
    spg_values_write(&world->timeline, &all, feed, SPG_READ_BASE, words);
    uint32_t *link = spg_records_edit(&world->timeline.records, links->address, links->count);
    for (uint32_t i = 0; i < links->count; i++, link += PARTS) {
        // Indices past 2^24 are exact only in the array itself.
        const double number = spg_feed_is(feed, SPG_VALUE_ARRAY) ? spg_value_part(feed->value, i)
                                                                 : (double)spg_bits_float(words[i]);
        const bool missing = part == COLOR ? words[i] == MISSING_COLOR : isnan(number);
        link[part] = words[i];
        if (missing) {
            link[FROM] = NO_ITEM;
        } else if (part <= TO) {
            SPG_TRY(check_index(feed, i, number, items->live, &world->memory->error));
            link[part] = present[(uint32_t)number];
        }
    }
    return SPG_OK;
}

static spg_status write_links(spg_world *world, const spg_set *items, const spg_feed *feeds,
                              spg_links *links) {
    uint32_t *const words =
        spg_memory_resize(world->memory, NULL, (size_t)links->count + items->count, sizeof *words);
    if (!words) {
        return SPG_ERROR_MEMORY;
    }
    uint32_t *const present = words + links->count;
    for (uint32_t index = 0, found = 0; index < items->count; index++) {
        present[found] = index;
        found += spg_set_has(items, index);
    }
    spg_status status = SPG_OK;
    for (uint32_t part = 0; status == SPG_OK && part < PARTS; part++) {
        status = write_part(world, items, &feeds[part], part, links, words, present);
        status = status == SPG_OK ? status : name_fault(&world->memory->error, part);
    }
    spg_memory_free(world->memory, words);
    SPG_TRY(status);
    uint32_t *const all = spg_records_at(&world->timeline.records, links->address);
    size_t kept = 0;
    for (size_t i = 0; i < links->count; i++) {
        memmove(all + kept * PARTS, all + i * PARTS, PARTS * sizeof *all);
        kept += all[i * PARTS + FROM] != NO_ITEM;
    }
    links->count = (uint32_t)kept;
    return SPG_OK;
}

static spg_status read_feeds(const spg_links_desc *desc, uint32_t seed, spg_feed *feeds,
                             uint32_t *count, spg_error *error) {
    static const spg_rule rules[PARTS] = {SPG_RULE_NUMBER, SPG_RULE_NUMBER, SPG_RULE_NOT_NEGATIVE,
                                          SPG_RULE_COLOR};
    static const spg_value one = {SPG_VALUE_CONSTANT, .a = 1};
    static const spg_value white = {SPG_VALUE_CONSTANT, .a = 0xffffff};
    const spg_value *values[PARTS] = {&desc->from, &desc->to,
                                      desc->width.kind ? &desc->width : &one,
                                      desc->color.kind ? &desc->color : &white};
    *count = desc->count;
    bool counted = *count > 0;
    for (uint32_t part = 0; !counted && part < PARTS; part++) {
        const spg_value *array = spg_value_find_array(values[part]);
        counted = array != NULL;
        *count = array ? array->count : 1;
    }
    if (*count > SPG_MAX_LINKS) {
        return SPG_FAIL(error, SPG_ERROR_LIMIT, "links: %u are past the limit of %u in a layer",
                        *count, SPG_MAX_LINKS);
    }
    for (uint32_t part = 0; part < PARTS; part++) {
        if (!values[part]->kind) {
            return SPG_INVALID(error, "links: needs both from and to");
        }
        if (spg_feed_open(&feeds[part], values[part], rules[part], *count, error) != SPG_OK) {
            return name_fault(error, part);
        }
        if (feeds[part].value) {
            feeds[part].salt = spg_salt_of(values[part], seed, SALT + part);
        }
    }
    return SPG_OK;
}

spg_status spg_layer_prepare_links(spg_stage *stage, spg_layer layer, const spg_links_desc *desc,
                                   spg_links *links) {
    spg_feed feeds[PARTS];
    uint32_t count = 0;
    *links = (spg_links){0};
    SPG_REQUIRE(stage, true);
    spg_world *world = stage->world;
    spg_layer_data *data = spg_world_layer(world, layer);
    if (!data) {
        return SPG_ERROR_STALE;
    }
    if (desc) {
        SPG_TRY(read_feeds(desc, data->items.seed, feeds, &count, &world->memory->error));
    }
    if (!count) {
        return SPG_OK;
    }
    for (uint32_t part = 0; part < PARTS; part++) {
        world->timeline.has_formulas |= spg_feed_is(&feeds[part], SPG_VALUE_FORMULA);
    }
    spg_world_tell_values(spg_stage_open(stage), data);
    SPG_TRY(spg_records_take(&world->timeline.records, count, &links->address));
    links->room = links->count = count;
    links->colored = desc->color.kind != SPG_VALUE_UNSET;
    const spg_status status = write_links(world, &data->items, feeds, links);
    if (status != SPG_OK) {
        spg_links_free(world, links);
    }
    return status;
}

void spg_layer_settle_links(spg_stage *stage, spg_layer layer, spg_links *links, bool keep) {
    spg_layer_data *data = keep ? spg_world_layer(stage->world, layer) : NULL;
    spg_links_free(stage->world, data ? &data->links : links);
    if (data) {
        data->links = *links;
    }
}

spg_status spg_layer_set_links(spg_stage *stage, spg_layer layer, const spg_links_desc *desc) {
    spg_links links;
    SPG_TRY(spg_layer_prepare_links(stage, layer, desc, &links));
    spg_layer_settle_links(stage, layer, &links, true);
    return SPG_OK;
}
