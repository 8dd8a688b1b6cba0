#include "commands.h"
#include "number.h"
#include "report.h"
#include "source.h"

#include <spangle/image.h>
#include <spangle/layer.h>

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BATCH 16384

// Where a layer's positions lie along one axis.
typedef struct extent {
    double low, high;
    bool far; // they are measured from an origin other than 0, so not all are floats
} extent;

typedef struct listing {
    spg_stage *stage;
    spg_layer layer;
    spg_layer_info info;
    extent x, y;
} listing;

// The origin lies among the positions, or in the middle of the view.
static extent extent_of_view(double from, double to) {
    return from == to ? (extent){INFINITY, -INFINITY} : (extent){fmin(from, to), fmax(from, to)};
}

static void extend(extent *axis, double position) {
    if (isfinite(position)) {
        *axis = (extent){fmin(axis->low, position), fmax(axis->high, position),
                         axis->far || position != (float)position};
    }
}

static void survey_item(listing *list, uint32_t index, const spg_item_state *item) {
    (void)index;
    extend(&list->x, item->x);
    extend(&list->y, item->y);
}

// How far rounding to a float can have moved a far position.
static double error_of(const extent *axis) {
    return axis->far ? fmax(DBL_MIN, (axis->high - axis->low) * FLT_EPSILON / 2) : 0;
}

static void print_string(const char *text) {
    (void)putchar_unlocked('"');
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < ' ') {
            printf("\\u%04x", *at);
            continue;
        }
        if (*at == '"' || *at == '\\') {
            (void)putchar_unlocked('\\');
        }
        (void)putchar_unlocked(*at);
    }
    (void)putchar_unlocked('"');
}

// With the fewest decimals that come within `error` of it. With no error it is a plain float.
static char *write_position(char *text, double position, double error) {
    if (error == 0) {
        return number_write_float(text, (float)position);
    }
    double scale = 1;
    while (fabs(position) * scale < 0x1p53 &&
           fabs(round(position * scale) / scale - position) > error) {
        scale *= 10;
    }
    return number_write_double(text, round(position * scale) / scale);
}

static char *write_color(char *text, spg_color color) {
    uint8_t channels[4];
    memcpy(channels, &color, sizeof channels);
    for (int i = 0; i < (channels[3] == 255 ? 3 : 4); i++) {
        *text++ = "0123456789abcdef"[channels[i] >> 4];
        *text++ = "0123456789abcdef"[channels[i] & 15];
    }
    return text;
}

static void print_item(listing *list, uint32_t index, const spg_item_state *item) {
    const spg_layer_info *layer = &list->info;
    (void)fputs("{\"layer\":", stdout);
    char line[16 * NUMBER_SIZE];
    char *end = line;
    if (layer->name) {
        print_string(layer->name);
    } else {
        end = number_write_whole(end, layer->index);
    }
    end = number_write_whole(stpcpy(end, ",\"index\":"), index);
    end = write_position(stpcpy(end, ",\"x\":"), item->x, error_of(&list->x));
    end = write_position(stpcpy(end, ",\"y\":"), item->y, error_of(&list->y));
    end = number_write_float(stpcpy(end, ",\"size\":"), item->size);
    end = number_write_float(stpcpy(end, ",\"scaleX\":"), item->scale_x);
    end = number_write_float(stpcpy(end, ",\"scaleY\":"), item->scale_y);
    end = number_write_float(stpcpy(end, ",\"rotation\":"), item->rotation);
    end = write_color(stpcpy(end, ",\"color\":\"#"), item->color);
    end = number_write_float(stpcpy(end, "\",\"alpha\":"), item->alpha);
    end = stpcpy(end, item->visible ? ",\"visible\":true" : ",\"visible\":false");
    end = number_write_whole(stpcpy(end, ",\"frame\":"), item->frame);
    (void)fwrite(line, 1, (size_t)(end - line), stdout);
    const char *frame_name = spg_image_frame_name(list->stage, layer->image, item->frame);
    if (frame_name && *frame_name) {
        (void)fputs(",\"frameName\":", stdout);
        print_string(frame_name);
    }
    (void)putchar_unlocked('}');
    (void)putchar_unlocked('\n');
}

static spg_status visit_items(listing *list,
                              void (*visit)(listing *, uint32_t, const spg_item_state *)) {
    static spg_item_state states[BATCH];
    for (uint32_t first = 0; first < list->info.count && !ferror(stdout); first += BATCH) {
        uint32_t count = 0;
        SPG_TRY(spg_items_get(list->stage, spg_target_layer(list->layer), first, states, BATCH,
                              &count));
        for (uint32_t i = 0; i < count; i++) {
            visit(list, first + i, &states[i]);
        }
    }
    return SPG_OK;
}

static spg_status print_layer(spg_stage *stage, spg_layer layer) {
    listing list = {stage, layer};
    SPG_TRY(spg_layer_describe(stage, layer, &list.info));
    const spg_rect view = list.info.style.view;
    list.x = extent_of_view(view.left, view.right);
    list.y = extent_of_view(view.top, view.bottom);
    SPG_TRY(visit_items(&list, survey_item));
    return visit_items(&list, print_item);
}

int command_inspect(const options *given) {
    static char buffer[65536];
    (void)setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    source scene;
    bool done = source_open(&scene, given) &&
                report_status(scene.stage, spg_stage_seek(scene.stage, given->time));
    const uint32_t count = done ? spg_stage_describe(scene.stage).layer_count : 0;
    for (uint32_t i = 0; done && i < count; i++) {
        done = report_status(scene.stage, print_layer(scene.stage, spg_layer_at(scene.stage, i)));
    }
    source_close(&scene);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
