#include "stage/target.h"

#include "image/image.h"
#include "stage/batch.h"
#include "stage/group.h"
#include "stage/origins.h"

spg_target spg_target_items(spg_items items) {
    return (spg_target){SPG_TARGET_ITEMS, items};
}

spg_target spg_target_layer(spg_layer layer) {
    return (spg_target){SPG_TARGET_LAYER, {layer}};
}

spg_target spg_target_camera(void) {
    return (spg_target){SPG_TARGET_CAMERA};
}

spg_target spg_target_pointer(void) {
    return (spg_target){SPG_TARGET_POINTER};
}

spg_target spg_target_variables(void) {
    return (spg_target){SPG_TARGET_VARIABLES};
}

spg_status spg_target_resolve(spg_world *world, spg_target target, spg_resolved *resolved) {
    spg_error *error = &world->memory->error;
    *resolved = (spg_resolved){target.kind};
    if (target.kind == SPG_TARGET_CAMERA || target.kind == SPG_TARGET_POINTER) {
        resolved->own =
            spg_select_single(target.kind == SPG_TARGET_CAMERA ? &world->camera : &world->pointer);
        return SPG_OK;
    }
    if (target.kind != SPG_TARGET_ITEMS && target.kind != SPG_TARGET_LAYER) {
        return SPG_INVALID(error, "target: expected items, a layer, the camera or the pointer");
    }
    spg_layer_data *layer = resolved->layer = spg_world_layer(world, target.items.layer);
    if (!layer) {
        return SPG_ERROR_STALE;
    }
    if (target.kind == SPG_TARGET_LAYER) {
        resolved->items = spg_select_all(&layer->items);
        resolved->own = spg_select_single(&layer->whole);
        return SPG_OK;
    }
    return spg_select_items(&layer->items, target.items, &resolved->items)
               ? SPG_OK
               : SPG_FAIL(error, SPG_ERROR_STALE, "the item has been removed");
}

spg_status spg_target_map(spg_target_kind kind, spg_property property, spg_mapping *mapping,
                          spg_error *error) {
    enum {
        ITEMS = 1 << SPG_TARGET_ITEMS | 1 << SPG_TARGET_LAYER,
        LAYER = 1 << SPG_TARGET_LAYER,
        CAMERA = 1 << SPG_TARGET_CAMERA,
        POINTER = 1 << SPG_TARGET_POINTER,
    };
    static const struct {
        uint8_t targets, property, rule;
    } table[SPG_PROPERTY_COUNT] = {
        [SPG_X] = {ITEMS | CAMERA | POINTER, PROPERTY_X, SPG_RULE_POSITION},
        [SPG_Y] = {ITEMS | CAMERA | POINTER, PROPERTY_Y, SPG_RULE_POSITION},
        [SPG_SIZE] = {ITEMS, PROPERTY_SIZE, SPG_RULE_NOT_NEGATIVE},
        [SPG_SCALE_X] = {ITEMS, PROPERTY_SCALE_X},
        [SPG_SCALE_Y] = {ITEMS, PROPERTY_SCALE_Y},
        [SPG_ROTATION] = {ITEMS | CAMERA, PROPERTY_ROTATION},
        [SPG_ALPHA] = {ITEMS, PROPERTY_ALPHA, SPG_RULE_UNIT},
        [SPG_FRAME] = {ITEMS, PROPERTY_FRAME, SPG_RULE_NOT_NEGATIVE},
        [SPG_COLOR] = {ITEMS, PROPERTY_COLOR, SPG_RULE_COLOR},
        [SPG_SCALE] = {ITEMS, PROPERTY_SCALE_X},
        [SPG_OPACITY] = {LAYER, PROPERTY_ALPHA, SPG_RULE_UNIT},
        [SPG_OFFSET_X] = {LAYER, PROPERTY_X},
        [SPG_OFFSET_Y] = {LAYER, PROPERTY_Y},
        [SPG_ZOOM] = {LAYER | CAMERA, PROPERTY_SCALE_X, SPG_RULE_NOT_NEGATIVE},
        [SPG_ANGLE] = {LAYER, PROPERTY_ROTATION},
        [SPG_STRENGTH] = {POINTER, PROPERTY_FRAME, SPG_RULE_UNIT},
    };
    static const char *const owners[] = {"", "items", "a layer", "the camera", "the pointer"};
    if ((unsigned)property >= SPG_PROPERTY_COUNT) {
        return SPG_INVALID(error, "property: %u is not one", (unsigned)property);
    }
    if (!(table[property].targets >> kind & 1)) {
        return SPG_INVALID(error, "%s: is not a property of %s", spg_property_name(property),
                           owners[kind]);
    }
    *mapping = (spg_mapping){
        kind > SPG_TARGET_LAYER || property > SPG_SCALE, table[property].property,
        table[property].property + (property == SPG_SCALE), (spg_rule)table[property].rule};
    if (mapping->own && mapping->rule == SPG_RULE_POSITION) {
        mapping->rule = SPG_RULE_NUMBER;
    }
    return SPG_OK;
}

// A random frame never reaches its upper bound.
static spg_status check_frame(const spg_layer_data *layer, const spg_value *value,
                              spg_error *error) {
    double least = 0;
    double greatest = 0;
    spg_value_bounds(value, &least, &greatest);
    const uint32_t count = layer->image ? layer->image->frame_count : 1;
    return greatest < count || (greatest == count && value->kind == SPG_VALUE_RANDOM)
               ? SPG_OK
               : SPG_INVALID(error, ": %.10g is past the last frame, %u", greatest, count - 1);
}

spg_status spg_target_read(const spg_resolved *resolved, const spg_values *values, bool own,
                           spg_source *sources, spg_error *error) {
    const spg_selection *selection = own ? &resolved->own : &resolved->items;
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        sources[property].value.kind = SPG_VALUE_UNSET;
    }
    // From the last, so that scaleX and scaleY win over scale.
    for (uint32_t property = SPG_PROPERTY_COUNT; values && property-- > 0;) {
        const spg_value *value = spg_values_member((spg_values *)values, (spg_property)property);
        spg_mapping mapping;
        if (value->kind == SPG_VALUE_UNSET) {
            continue;
        }
        SPG_TRY(spg_target_map(resolved->kind, (spg_property)property, &mapping, error));
        if (mapping.own != own) {
            continue;
        }
        spg_source *source = &sources[mapping.first];
        *source = (spg_source){
            *value, mapping.rule, spg_source_salt(value, selection->set->seed, property),
            mapping.first <= PROPERTY_Y ? selection->set->origin[mapping.first] : 0};
        if (spg_source_check(source, selection->total, error) != SPG_OK ||
            (property == SPG_FRAME && check_frame(resolved->layer, value, error) != SPG_OK)) {
            spg_error_prefix(error, "%s", spg_property_name((spg_property)property));
            return SPG_ERROR_INVALID;
        }
        sources[mapping.last] = *source;
    }
    return SPG_OK;
}

static bool becomes_constant(const spg_selection *selection, uint32_t property,
                             const spg_source *source) {
    const spg_set *set = selection->set;
    return selection->count == set->count &&
           (!spg_value_varies(&source->value) || set->count <= 1) &&
           !(set->keeps_positions && property <= PROPERTY_Y);
}

static spg_status prepare_columns(spg_world *world, const spg_selection *selection,
                                  const spg_source *sources) {
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        if (sources[property].value.kind &&
            !becomes_constant(selection, property, &sources[property])) {
            SPG_TRY(spg_set_store(selection->set, world->memory, property));
        }
    }
    return SPG_OK;
}

static void write_columns(spg_world *world, const spg_selection *selection,
                          const spg_source *sources) {
    spg_set *set = selection->set;
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        const spg_source *source = &sources[property];
        if (!source->value.kind || !selection->count) {
            continue;
        }
        if (becomes_constant(selection, property, source)) {
            spg_selection first = *selection;
            uint32_t constant = 0;
            first.count = 1;
            spg_selection_write(&first, source, &constant);
            spg_set_fill(set, world->memory, property, constant);
        } else {
            spg_selection_write(selection, source,
                                spg_words_edit(&set->columns[property].words, world->memory,
                                               selection->first, selection->count));
        }
        spg_origins_invalidate(set, selection->first, selection->count);
    }
}

// Copies what will become a layer's defaults; all others are left unset.
static spg_status keep_defaults(spg_world *world, const spg_source *sources, spg_source *kept) {
    spg_status status = SPG_OK;
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        spg_value *value = &kept[property].value;
        if (sources[property].value.kind && sources[property].value.kind != SPG_VALUE_ARRAY) {
            kept[property] = sources[property];
            status = spg_value_keep(value, world->memory) == SPG_OK ? status : SPG_ERROR_MEMORY;
        }
    }
    return status;
}

spg_status spg_target_assign(spg_world *world, const spg_resolved *resolved,
                             const spg_values *values) {
    spg_error *error = &world->memory->error;
    spg_source own[PROPERTY_COUNT];
    spg_source items[PROPERTY_COUNT];
    SPG_TRY(spg_target_read(resolved, values, true, own, error));
    SPG_TRY(spg_target_read(resolved, values, false, items, error));
    SPG_TRY(resolved->items.set ? prepare_columns(world, &resolved->items, items) : SPG_OK);
    if (resolved->kind == SPG_TARGET_LAYER) {
        spg_source kept[PROPERTY_COUNT] = {0};
        const spg_status status = keep_defaults(world, items, kept);
        for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
            spg_source *old =
                status == SPG_OK ? &resolved->layer->defaults[property] : &kept[property];
            if (kept[property].value.kind) {
                spg_value_drop(&old->value, world->memory);
                *old = kept[property];
            }
        }
        SPG_TRY(status);
    }
    write_columns(world, &resolved->own, own);
    write_columns(world, &resolved->items, items);
    if (resolved->layer) {
        spg_bounds_note_values(&resolved->layer->items.bounds, values);
    }
    return SPG_OK;
}

spg_status spg_target_set(spg_stage *stage, spg_target target, const spg_values *values) {
    SPG_REQUIRE(stage, values);
    spg_resolved resolved;
    SPG_TRY(spg_target_resolve(stage->world, target, &resolved));
    return spg_target_assign(stage->world, &resolved, values);
}

spg_status spg_target_get(spg_stage *stage, spg_target target, spg_property property,
                          double *value) {
    SPG_REQUIRE(stage, value);
    spg_resolved resolved;
    spg_mapping mapping;
    SPG_TRY(spg_target_resolve(stage->world, target, &resolved));
    SPG_TRY(spg_target_map(target.kind, property, &mapping, &stage->memory->error));
    if (!mapping.own) {
        return SPG_INVALID(&stage->memory->error, "%s: is a property of items",
                           spg_property_name(property));
    }
    float values[PROPERTY_COUNT];
    spg_groups_update(stage->world);
    spg_set_sample_single(stage->world, resolved.own.set, values);
    *value = values[mapping.first];
    if (mapping.rule == SPG_RULE_UNIT) {
        *value = SPG_UNIT(*value);
    }
    return SPG_OK;
}
