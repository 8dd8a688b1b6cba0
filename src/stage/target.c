#include "stage/target.h"

spg_target spg_target_items(spg_items items) {
    return (spg_target){SPG_TARGET_ITEMS, items};
}

spg_target spg_target_selection(spg_layer layer, const uint64_t *numbers, uint32_t count) {
    static const uint64_t none[1];
    return (spg_target){
        SPG_TARGET_ITEMS, {layer, 0, numbers ? count : 0}, numbers ? numbers : none};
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
    if (layer->part.of && layer->part.of->effect->built) { // a forged handle
        return SPG_FAIL(error, SPG_ERROR_STALE, "the layer has been removed, or never existed");
    }
    if (target.kind == SPG_TARGET_LAYER) {
        resolved->items = spg_select_all(&layer->items);
        resolved->own = spg_select_single(&layer->whole);
        return SPG_OK;
    }
    for (uint32_t i = 1; target.numbers && i < target.items.count; i++) {
        if (target.numbers[i] <= target.numbers[i - 1]) {
            return SPG_INVALID(error, "target: numbers[%u] is not above the one before", i);
        }
    }
    const bool found = target.numbers
                           ? spg_select_numbers(&layer->items, target.numbers, target.items.count,
                                                &resolved->items)
                           : spg_select_items(&layer->items, target.items, &resolved->items);
    return found ? SPG_OK : SPG_FAIL(error, SPG_ERROR_STALE, "the item has been removed");
}

void spg_target_refuse(spg_target_kind kind, spg_property property, spg_error *error) {
    static const char *const owners[] = {"", "items", "a layer", "the camera", "the pointer"};
    const char *name = spg_property_name(property);
    if (name) {
        spg_error_set(error, "%s: is not a property of %s", name, owners[kind]);
    } else {
        spg_error_set(error, "property: %u is not one", (unsigned)property);
    }
}
