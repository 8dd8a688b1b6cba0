// The constants and struct layouts that web/build.js writes to web/src/generated/layout.ts.
#include "web.h"

#include "io/csv.h"
#include "stage/services.h"

#include <spangle/spangle.h>

SPG_IMPORT("build", "number") void spg_web_number(const char *name, double value);
SPG_IMPORT("build", "word") void spg_web_word(const char *list, const char *word);

#define CONSTANT(name) spg_web_number(#name, name)
#define SIZE(type) spg_web_number("sizeof_" #type, sizeof(spg_##type))
#define MEMBER(type, member) spg_web_number(#type "_" #member, offsetof(spg_##type, member))

static void report_constants(void) {
#define STATUS(name, text) spg_web_number(#name, name), spg_web_word("STATUS_NAMES", #name);
    SPG_STATUSES(STATUS)
#define PROPERTY(constant, name) spg_web_word("PROPERTY_NAMES", name);
    SPG_PROPERTIES(PROPERTY)
    CONSTANT(SPG_MAX_IMAGE_SIDE);
    CONSTANT(SPG_MAX_OUTPUT_SIDE);
    CONSTANT(SPG_CSV_ROW_END);
    CONSTANT(SPG_NODE_NULL);
    CONSTANT(SPG_NODE_BOOLEAN);
    CONSTANT(SPG_NODE_NUMBER);
    CONSTANT(SPG_NODE_STRING);
    CONSTANT(SPG_NODE_LIST);
    CONSTANT(SPG_NODE_OBJECT);
    CONSTANT(SPG_NODE_DOUBLES);
    CONSTANT(SPG_NODE_FLOATS);
    CONSTANT(SPG_NODE_UINT32S);
    CONSTANT(SPG_NODE_BYTES);
    CONSTANT(SPG_NODE_FUNCTION);
    CONSTANT(SPG_NODE_TARGET);
    CONSTANT(SPG_FILE_IMAGE);
    CONSTANT(SPG_FILE_TABLE);
    CONSTANT(SPG_FILE_TEXT);
    CONSTANT(SPG_FILE_EFFECT);
    CONSTANT(SPG_SHARP_SIDE);
    CONSTANT(SPG_TARGET_ITEMS);
    CONSTANT(SPG_TARGET_LAYER);
    CONSTANT(SPG_TARGET_CAMERA);
    CONSTANT(SPG_TARGET_POINTER);
    CONSTANT(SPG_TARGET_VARIABLES);
    CONSTANT(SPG_EVENT_START);
    CONSTANT(SPG_EVENT_LOOP);
    CONSTANT(SPG_EVENT_FINISH);
    CONSTANT(SPG_EVENT_REMOVE);
}

static void report_descriptions(void) {
    MEMBER(web_callbacks, host);
    MEMBER(web_callbacks, listener);
    MEMBER(web_callbacks, ease);
    SIZE(node);
    MEMBER(node, name);
    MEMBER(node, type);
    MEMBER(node, count);
    MEMBER(node, number);
    MEMBER(node, data);
    MEMBER(file, content);
    MEMBER(file, error);
    MEMBER(file, drawing);
    MEMBER(drawing, resolution);
    MEMBER(drawing, font);
    MEMBER(drawing, color);
    MEMBER(drawing, line_height);
    MEMBER(scene_options, params);
    MEMBER(scene_options, keep_size);
    MEMBER(scene_options, inherit_size);
    MEMBER(stage_desc, seed);
    MEMBER(listener, function);
    MEMBER(listener, user);
    MEMBER(label, name);
    MEMBER(label, time);
    MEMBER(samples, x);
    MEMBER(samples, y);
    MEMBER(samples, colors);
    MEMBER(samples, count);
}

static void report_handles(void) {
    SIZE(suspended);
    SIZE(handle);
    MEMBER(handle, index);
    MEMBER(handle, generation);
    MEMBER(target, numbers);
    MEMBER(query, corners);
    MEMBER(query, corner_count);
    MEMBER(query, indices);
    MEMBER(query, index_count);
    MEMBER(query, except);
    MEMBER(selected, numbers);
    MEMBER(selected, indices);
    MEMBER(selected, count);
    SIZE(items);
    MEMBER(items, layer);
    MEMBER(items, first);
    MEMBER(items, count);
    SIZE(target);
    MEMBER(target, kind);
    MEMBER(target, items);
    MEMBER(point, x);
    MEMBER(point, y);
    MEMBER(rect, left);
    MEMBER(rect, top);
    MEMBER(rect, right);
    MEMBER(rect, bottom);
}

static void report_results(void) {
    SIZE(memory);
    MEMBER(memory, error);
    SIZE(csv_table);
    MEMBER(csv_table, root);
    MEMBER(csv_table, warning);
    MEMBER(stage_info, width);
    MEMBER(stage_info, height);
    MEMBER(stage_info, time);
    MEMBER(stage_info, duration);
    MEMBER(stage_info, layer_count);
    MEMBER(stage_info, bytes_held);
    MEMBER(stage_info, uses_pointer);
    MEMBER(composition_info, time);
    MEMBER(composition_info, duration);
    MEMBER(composition_info, speed);
    MEMBER(composition_info, paused);
    MEMBER(composition_info, finished);
    MEMBER(composition_info, endless);
    MEMBER(layer_info, name);
    MEMBER(layer_info, image);
    MEMBER(layer_info, style);
    MEMBER(layer_info, index);
    MEMBER(layer_info, count);
    MEMBER(layer_info, effect_duration);
    SIZE(layer_info);
    MEMBER(layer_style, hidden);
    SIZE(item_state);
    MEMBER(item_state, number);
    MEMBER(item_state, x);
    MEMBER(item_state, y);
    MEMBER(item_state, size);
    MEMBER(item_state, scale_x);
    MEMBER(item_state, scale_y);
    MEMBER(item_state, rotation);
    MEMBER(item_state, alpha);
    MEMBER(item_state, frame);
    MEMBER(item_state, color);
    MEMBER(item_state, visible);
    MEMBER(frame_view, width);
    MEMBER(frame_view, height);
}

static void report_renderers(void) {
    MEMBER(pixels, data);
    MEMBER(pixels, width);
    MEMBER(pixels, height);
    MEMBER(pixels, retained);
    MEMBER(region, x);
    MEMBER(region, y);
    MEMBER(region, width);
    MEMBER(region, height);
    MEMBER(gl_desc, minimum_limits);
    MEMBER(gl_desc, exclusive);
    MEMBER(gl_target, width);
    MEMBER(gl_target, height);
    SIZE(frame_stats);
    MEMBER(frame_stats, draw_calls);
    MEMBER(frame_stats, shaders);
    MEMBER(frame_stats, bytes_uploaded);
    MEMBER(frame_stats, bytes_held);
}

void spg_web_layout(void) {
    report_constants();
    report_descriptions();
    report_handles();
    report_results();
    report_renderers();
}
