// The public calls on layers.
#include "stage/layer.h"

#include "anim/formula_value.h"
#include "base/text.h"
#include "stage/base_values.h"
#include "stage/data_view.h"
#include "stage/images.h"
#include "stage/items.h"
#include "stage/links.h"
#include "stage/prepare.h"
#include "tracks/lifecycle.h"

static bool has_area(const spg_rect *rect) {
    const double width = fabs(rect->right - rect->left);
    const double height = fabs(rect->bottom - rect->top);
    return width > 1e-30 && height > 1e-30 &&
           width + height + fabs(rect->left) + fabs(rect->top) < 1e30;
}

static spg_status check_style(const spg_layer_style *style, bool of_sprites, spg_error *error) {
    const struct {
        bool fine;
        const char *fault;
    } checks[] = {
        {(unsigned)style->shape < SHAPE_COUNT && (unsigned)style->blend <= SPG_BLEND_DENSITY &&
             (unsigned)style->filter <= SPG_FILTER_NEAREST &&
             (unsigned)style->fit <= SPG_FIT_COVER && (unsigned)style->wrap <= SPG_WRAP_RECT,
         "style: a shape, blend, filter, fit or wrap is unknown"},
        {fabs(style->anchor.x) + fabs(style->anchor.y) < 1e9, "anchor: is not finite"},
        {style->data_view.on || !spg_rect_is_set(&style->view) || has_area(&style->view),
         "view: needs a finite width and height"},
        {style->wrap != SPG_WRAP_RECT || has_area(&style->wrap_rect),
         "wrap: needs a finite width and height"},
        {style->data_view.padding >= 0 && style->data_view.padding < 1e9,
         "view: needs a finite padding of 0 or more"},
        {(unsigned)style->orient <= SPG_ORIENT_MOTION, "orient: is unknown"},
        {style->stretch >= 0 && style->stretch <= 60000, "stretch: must be from 0 to 60000 ms"},
        {style->tone.color_count <= SPG_MAX_TONE_COLORS &&
             (unsigned)style->tone.scale <= SPG_TONE_SQRT && style->tone.max >= 0 &&
             style->tone.max < 1e30,
         "tone: needs at most 64 colours, a known scale, and a finite max of 0 or more"},
        {style->trail.duration >= 0 && style->trail.duration <= SPG_MAX_TRAIL,
         "trail.duration: must be from 0 to 100000 ms"},
        {style->trail.width >= 0 && style->trail.width < 1e9,
         "trail.width: must be finite, and 0 or more"},
        {style->links.width >= 0 && style->links.distance >= 0 && style->links.pointer >= 0 &&
             style->links.width + style->links.distance + style->links.pointer < 1e9,
         "links: needs a finite width and distances, of 0 or more"},
        {style->stroke.width >= 0 && style->stroke.width < 1e9,
         "stroke.width: must be finite, and 0 or more"},
        {!of_sprites || style->stroke.width == 0,
         "stroke: is for shapes, and this layer has an image"},
        {fabs(style->parallax) < 1e9, "parallax: is not finite"},
        {style->push.radius >= 0 && style->push.radius + fabs(style->push.distance) < 1e9,
         "push: needs a finite distance, and a radius of 0 or more"},
    };
    for (size_t i = 0; i < SPG_COUNT_OF(checks); i++) {
        if (!checks[i].fine) {
            return SPG_INVALID(error, "%s", checks[i].fault);
        }
    }
    return SPG_OK;
}

// A view that follows the data is fitted anew if the style comes with none.
static void set_style(spg_world *world, spg_layer_data *layer, const spg_layer_style *style) {
    const bool follows = style->data_view.on;
    layer->items.magnified |= follows || spg_rect_is_set(&style->view);
    layer->items.extent_stale |= !layer->style.data_view.on || !spg_rect_is_set(&style->view);
    layer->items.hindsight = (float)style->trail.duration;
    layer->style = *style;
    world->changed = true;
    world->timeline.sets_stale |= follows;
}

// NOLINTNEXTLINE(misc-no-recursion): effects nest at most SPG_MAX_EFFECT_NESTING deep
static void free_effect(spg_world *world, spg_effect_data *effect) {
    while (effect->layer_count) {
        spg_layer_data *layer = effect->layers[--effect->layer_count];
        spg_image_data *image = layer->image;
        const uint32_t table = layer->items.columns[COLUMN_PLAYS].constant;
        if (table) {
            spg_records_give(&world->timeline.records, table,
                             1 + layer->part.capacity * PLAY_TEXELS);
        }
        spg_memory_free(world->memory, layer->part.copies);
        spg_layer_free(world, layer);
        spg_world_sweep_image(world, image);
    }
    spg_memory_free(world->memory, (void *)effect->layers);
    spg_memory_free(world->memory, effect->plays);
    spg_memory_free(world->memory, effect);
}

// NOLINTNEXTLINE(misc-no-recursion): as above
void spg_layer_free(spg_world *world, spg_layer_data *layer) {
    world->changed = true;
    if (layer->effect) {
        free_effect(world, layer->effect);
    }
    if (layer->id.generation) {
        spg_pool_give(&world->layers, layer->id.index);
    }
    spg_instances_end_all(&world->timeline, &layer->items);
    spg_instances_end_all(&world->timeline, &layer->whole);
    spg_set_free(&layer->items, world->memory);
    spg_links_free(world, &layer->links);
    spg_set_free(&layer->whole, world->memory);
    spg_memory_free(world->memory, layer->default_values);
    for (size_t i = 0; i < SPG_COUNT_OF(layer->attached); i++) {
        spg_memory_free(world->memory, layer->attached[i]);
    }
    spg_memory_free(world->memory, layer->rest_positions);
    spg_memory_free(world->memory, layer->name);
    spg_memory_free(world->memory, layer);
}

static void init_layer(spg_world *world, const spg_layer_desc *desc, spg_layer_data *layer) {
    const spg_layer_data *within = layer->part.of;
    const uint32_t place = within ? within->effect->layer_count : world->layers_made;
    const uint32_t seed = spg_salt_mix(within ? within->items.seed : world->seed,
                                       desc->name ? spg_text_hash(desc->name) : place);
    spg_set_init(&layer->items, seed, false);
    spg_set_init(&layer->whole, ~seed, true);
    set_style(world, layer, &desc->style);
    layer->density = desc->density;
    for (uint32_t column = 0; column < BASE_COLUMN_COUNT; column++) {
        layer->defaults[column] = spg_column_default(column);
    }
    if (layer->image) {
        layer->defaults[PROPERTY_SIZE].word = spg_float_bits(-1); // natural
        layer->items.bounds.size = SPG_MAX(layer->image->widest, 1);
        layer->items.pipeline.style = STYLE_SPRITE;
        layer->items.image_address = layer->image->address;
        layer->items.last_frame = layer->image->frame_count - 1;
    }
}

static spg_status fill_layer(spg_world *world, const spg_layer_desc *desc, spg_layer_data *layer) {
    spg_memory *memory = world->memory;
    uint32_t count = desc->count;
    uint32_t length = 0;
    const bool has_arrays = spg_values_length(&desc->values, &length);
    if (desc->density != 0 &&
        (count || has_arrays || !(desc->density > 0 && desc->density < 1e12))) {
        return SPG_INVALID(&memory->error,
                           "density: must be above 0, with no count or arrays beside it");
    }
    layer->name = desc->name ? spg_memory_copy_text(memory, desc->name) : NULL;
    if (desc->name && !layer->name) {
        return SPG_ERROR_MEMORY;
    }
    // What is not an array is set first, as a default, and the arrays then come with the items.
    spg_values defaults = desc->values;
    spg_values arrays = {0};
    for (uint32_t property = 0; spg_property_is_of_items((spg_property)property); property++) {
        spg_value *value = spg_values_member(&defaults, (spg_property)property);
        const bool is_scale = property == SPG_SCALE_X || property == SPG_SCALE_Y;
        if (spg_value_holds_array(value) ||
            (is_scale && spg_value_holds_array(&desc->values.scale))) {
            *spg_values_member(&arrays, (spg_property)property) = *value;
            value->kind = spg_value_holds_array(value) ? SPG_VALUE_UNSET : value->kind;
        }
    }
    const spg_resolved target = {SPG_TARGET_LAYER, layer, spg_select_all(&layer->items),
                                 spg_select_single(&layer->whole)};
    SPG_TRY(spg_base_values_assign(world, &target, &defaults));
    SPG_TRY(spg_items_add(world, layer, (count ? count : length) << layer->items.variant_shift,
                          &arrays, NULL));
    SPG_TRY(spg_items_reserve_density(world, layer, world->width * world->height));
    spg_items_keep_density(world, layer, world->width * world->height);
    return spg_pool_reserve(&world->layers, memory);
}

spg_status spg_layer_make(spg_stage *stage, const spg_layer_desc *desc, spg_layer_data *within,
                          uint32_t variant_shift, spg_layer_data **layer) {
    spg_world *world = stage->world;
    SPG_TRY(check_style(&desc->style, desc->image.id.generation, &stage->memory->error));
    spg_image_data *image = desc->image.id.generation ? spg_world_image(world, desc->image) : NULL;
    if (desc->image.id.generation && !image) {
        return SPG_ERROR_STALE;
    }
    spg_layer_data *made = spg_memory_take(stage->memory, 1, sizeof *made);
    if (!made) {
        return SPG_ERROR_MEMORY;
    }
    made->image = image;
    made->part.of = within;
    init_layer(world, desc, made);
    made->items.in_effect = made->whole.in_effect = within != NULL;
    made->items.variant_shift = (uint8_t)variant_shift;
    const spg_status status = fill_layer(world, desc, made);
    if (status != SPG_OK) {
        spg_layer_free(world, made);
        return status;
    }
    made->id = spg_pool_take(&world->layers, stage->memory);
    ((spg_owned *)spg_pool_at(&world->layers, made->id.index))->object = made;
    *layer = made;
    return SPG_OK;
}

spg_status spg_layer_open(spg_stage *stage, spg_layer layer, spg_layer_data **data) {
    SPG_REQUIRE(stage, true);
    *data = spg_world_layer(stage->world, layer);
    if (*data && (*data)->part.of) { // only a forged handle leads into an effect
        *data = spg_world_layer(stage->world, (spg_layer){0});
    }
    return *data ? SPG_OK : SPG_ERROR_STALE;
}

static uint32_t index_of(const spg_world *world, const spg_layer_data *layer) {
    uint32_t index = 0;
    while (world->stack[index] != layer) {
        index++;
    }
    return index;
}

spg_status spg_layer_move(spg_stage *stage, spg_layer layer, uint32_t index) {
    spg_layer_data *data = NULL;
    SPG_TRY(spg_layer_open(stage, layer, &data));
    spg_world *world = stage->world;
    if (index >= world->layer_count) {
        return SPG_INVALID(&stage->memory->error, "index: %u is past the last layer, %u", index,
                           world->layer_count - 1);
    }
    for (uint32_t at = index_of(world, data); at != index;) {
        const uint32_t next = at < index ? at + 1 : at - 1;
        world->stack[at] = world->stack[next];
        at = next;
    }
    world->stack[index] = data;
    return SPG_OK;
}

spg_status spg_layer_remove(spg_stage *stage, spg_layer layer) {
    SPG_REQUIRE(stage, true);
    spg_world *world = stage->world;
    SPG_TRY(spg_layer_move(stage, layer, world->layer_count - 1));
    spg_image_data *image = world->stack[--world->layer_count]->image;
    spg_layer_free(world, world->stack[world->layer_count]);
    spg_world_sweep_image(world, image);
    return SPG_OK;
}

void spg_layer_abandon(spg_stage *stage, spg_layer layer) {
    stage->world->layers_made -= spg_layer_remove(stage, layer) == SPG_OK;
}

void **spg_layer_attached(spg_stage *stage, spg_layer layer) {
    spg_layer_data *data = spg_world_layer(stage->world, layer);
    return data ? data->attached : NULL;
}

spg_layer spg_layer_at(const spg_stage *stage, uint32_t index) {
    return stage && index < stage->world->layer_count ? (spg_layer){stage->world->stack[index]->id}
                                                      : (spg_layer){0};
}

spg_layer spg_layer_find(const spg_stage *stage, const char *name) {
    for (uint32_t index = stage && name ? stage->world->layer_count : 0; index-- > 0;) {
        const spg_layer_data *layer = stage->world->stack[index];
        if (layer->name && strcmp(layer->name, name) == 0) {
            return (spg_layer){layer->id};
        }
    }
    return (spg_layer){0};
}

spg_status spg_layer_set_style(spg_stage *stage, spg_layer layer, const spg_layer_style *style) {
    spg_layer_data *data = NULL;
    SPG_REQUIRE(stage, style);
    SPG_TRY(spg_layer_open(stage, layer, &data));
    SPG_TRY(check_style(style, data->image, &stage->memory->error));
    set_style(stage->world, data, style);
    return SPG_OK;
}

spg_status spg_layer_peek(spg_stage *stage, spg_layer layer, spg_image *image, uint32_t *count) {
    spg_layer_data *data = NULL;
    SPG_TRY(spg_layer_open(stage, layer, &data));
    image->id = data->image ? data->image->id : (spg_handle){0};
    *count = data->items.live;
    return SPG_OK;
}

spg_status spg_layer_describe(spg_stage *stage, spg_layer layer, spg_layer_info *info) {
    spg_layer_data *data = NULL;
    SPG_REQUIRE(stage, info);
    SPG_TRY(spg_layer_open(stage, layer, &data));
    if (data->style.data_view.on) {
        spg_stage_prepare(stage);
    }
    *info = (spg_layer_info){.name = data->name,
                             .style = data->style,
                             .index = index_of(stage->world, data),
                             .effect_duration = data->effect ? data->effect->length : 0,
                             .link_count = data->links.count};
    return spg_layer_peek(stage, layer, &info->image, &info->count);
}
