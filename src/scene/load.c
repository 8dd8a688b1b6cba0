// Whole scenes.
#include "scene/background.h"
#include "scene/composition.h"
#include "scene/image.h"
#include "scene/layer.h"
#include "scene/names.h"
#include "scene/table_cache.h"

// These come before the other fields: a newer scene's may be unknown, and any may use a param.
static void read_preamble(spg_reader *reader, const spg_node *scene, const spg_node *overrides) {
    const spg_node *version = spg_node_member(scene, "version");
    if (spg_node_number(version, 0) > SPG_SCENE_VERSION) {
        SPG_REFUSE(reader, version,
                   "this scene is of version %g, newer than this Spangle, which reads version %d",
                   version->number, SPG_SCENE_VERSION);
    } else if (version && spg_node_number(version, 0) != SPG_SCENE_VERSION) {
        spg_reader_expected(reader, version, "1");
    }
    reader->params = spg_node_member(scene, "params");
    reader->overrides = overrides;
    if (!overrides || overrides->type == SPG_NODE_NULL) {
        reader->overrides = NULL;
        return;
    }
    if (overrides->type != SPG_NODE_OBJECT) {
        spg_reader_expected(reader, overrides, "an object");
    }
    for (uint32_t i = 0; reader->status == SPG_OK && i < overrides->count; i++) {
        spg_names_find(reader, overrides, "param", reader->params, overrides->children[i].name);
    }
}

static spg_stage_desc read_stage(spg_reader *reader, const spg_scene_fields *fields,
                                 const spg_scene_options *options) {
    const spg_stage_info info = spg_stage_describe(reader->stage);
    spg_stage_desc desc = {
        .width = spg_node_number(fields->width, options->inherit_size ? info.width : 1280),
        .height = spg_node_number(fields->height, options->inherit_size ? info.height : 720),
        .seed = (uint32_t)(uint64_t)SPG_MIN(spg_node_number(fields->seed, 0), 0x1p63)};
    if (options->keep_size) {
        desc.width = info.width;
        desc.height = info.height;
    }
    const bool keeps_shape = options->states_size && fields->width && fields->height;
    if (options->states_size) {
        *options->states_size = keeps_shape;
    }
    if (options->output_width > 0 && options->output_height > 0 && !keeps_shape) {
        desc.width = desc.height * options->output_width / options->output_height;
    }
    return desc;
}

// Asks for the files of all images and tables before giving up for one, so that a host can fetch
// them together.
static void read_files(spg_reader *reader, const spg_scene_fields *fields) {
    for (uint32_t i = 0; i < spg_node_length(fields->layers); i++) {
        const spg_node *data = spg_node_member(&fields->layers->children[i], "data");
        spg_table_fetch(reader, spg_reader_resolve(reader, data));
    }
    for (uint32_t i = 0; fields->images && i < fields->images->count; i++) {
        spg_image_read_member(reader, &fields->images->children[i]);
        spg_reader_release(reader);
    }
    spg_reader_has_files(reader);
}

static void read_content(spg_reader *reader, const spg_scene_fields *fields) {
    reader->images = fields->images;
    reader->layers = fields->layers;
    reader->effects = fields->effects;
    read_files(reader, fields);
    spg_background_read(reader, fields->background);
    spg_labels_read(reader, fields->labels, (spg_composition){0});
    spg_fixture_read(reader, fields->camera, spg_target_camera());
    spg_fixture_read(reader, fields->pointer, spg_target_pointer());
    for (uint32_t i = 0; reader->status == SPG_OK && i < spg_node_length(fields->layers); i++) {
        spg_layer_read(reader, &fields->layers->children[i]);
        spg_reader_release(reader);
    }
    for (uint32_t i = 0; i < spg_node_length(fields->compositions); i++) {
        spg_composition_read(reader, &fields->compositions->children[i],
                             (spg_composition_desc){.start = spg_value_constant(0)});
    }
    (void)SPG_CALL(reader, NULL,
                   spg_stage_set_duration(reader->stage, spg_node_number(fields->duration, 0)));
}

spg_status spg_scene_load(spg_stage *stage, const spg_scene_host *host, const spg_node *scene,
                          const spg_scene_options *options) {
    static const spg_scene_options defaults;
    spg_reader state;
    spg_reader *reader = &state;
    spg_scene_fields fields;
    spg_table_cache tables = {0};
    if (!spg_reader_begin(reader, stage, host)) {
        return SPG_ERROR_INVALID;
    }
    reader->tables = &tables;
    options = options ? options : &defaults;
    read_preamble(reader, scene, options->params);
    spg_form_read(reader, scene, SPG_FORM_SCENE, fields.all);
    const spg_stage_desc desc = read_stage(reader, &fields, options);
    if (SPG_CALL(reader, scene, spg_stage_draft(stage, &desc, &reader->stage))) {
        read_content(reader, &fields);
        reader->implied = (spg_image){0};
        if (!SPG_CALL(reader, scene, spg_stage_commit(stage, reader->stage))) {
            spg_stage_destroy(reader->stage);
        }
    }
    return spg_reader_end(reader, scene);
}
