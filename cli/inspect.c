#include "commands.h"
#include "number.h"
#include "report.h"
#include "source.h"

#include <spangle/image.h>
#include <spangle/layer.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BATCH 16384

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

// A position that a float holds was most likely worked out as one, and gets only a float's digits.
// A whole number of 64ths, such as 1000000.125, is short as it is.
static char *write_position(char *text, double position) {
    return position == (float)position && position * 64 != floor(position * 64)
               ? number_write_float(text, (float)position)
               : number_write_double(text, position);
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

static void print_item(const spg_stage *stage, const spg_layer_info *layer, uint32_t index,
                       const spg_item_state *item) {
    (void)fputs("{\"layer\":", stdout);
    char line[16 * NUMBER_SIZE];
    char *end = line;
    if (layer->name) {
        print_string(layer->name);
    } else {
        end = number_write_whole(end, layer->index);
    }
    end = number_write_whole(stpcpy(end, ",\"index\":"), index);
    end = write_position(stpcpy(end, ",\"x\":"), item->x);
    end = write_position(stpcpy(end, ",\"y\":"), item->y);
    end = number_write_float(stpcpy(end, ",\"size\":"), item->size);
    end = number_write_float(stpcpy(end, ",\"scaleX\":"), item->scale_x);
    end = number_write_float(stpcpy(end, ",\"scaleY\":"), item->scale_y);
    end = number_write_float(stpcpy(end, ",\"rotation\":"), item->rotation);
    end = write_color(stpcpy(end, ",\"color\":\"#"), item->color);
    end = number_write_float(stpcpy(end, "\",\"alpha\":"), item->alpha);
    end = stpcpy(end, item->visible ? ",\"visible\":true" : ",\"visible\":false");
    end = number_write_whole(stpcpy(end, ",\"frame\":"), item->frame);
    (void)fwrite(line, 1, (size_t)(end - line), stdout);
    const char *frame_name = spg_image_frame_name(stage, layer->image, item->frame);
    if (frame_name && *frame_name) {
        (void)fputs(",\"frameName\":", stdout);
        print_string(frame_name);
    }
    (void)putchar_unlocked('}');
    (void)putchar_unlocked('\n');
}

static spg_status print_layer(spg_stage *stage, spg_layer layer) {
    static spg_item_state states[BATCH];
    spg_layer_info info;
    SPG_TRY(spg_layer_describe(stage, layer, &info));
    for (uint32_t first = 0; first < info.count && !ferror(stdout); first += BATCH) {
        uint32_t count = 0;
        SPG_TRY(spg_items_get(stage, spg_target_layer(layer), first, states, BATCH, &count));
        for (uint32_t i = 0; i < count; i++) {
            print_item(stage, &info, first + i, &states[i]);
        }
    }
    return SPG_OK;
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
