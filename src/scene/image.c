#include "scene/image.h"

#include "base/text.h"
#include "scene/atlas.h"
#include "scene/flipbook.h"
#include "scene/form.h"
#include "scene/names.h"
#include "scene/value.h"
#include "stage/services.h"

#include <string.h>

bool spg_draft_grow(spg_reader *reader, void *array, uint32_t count, size_t size) {
    return SPG_CALL(reader, NULL, spg_memory_reserve(reader->memory, array, count + 1, size));
}

static const uint8_t *read_bytes(spg_reader *reader, const spg_node *data) {
    if (data->type == SPG_NODE_BYTES) {
        return data->data;
    }
    uint8_t *bytes = spg_reader_take(reader, data->count, 1);
    for (uint32_t i = 0; bytes && i < data->count; i++) {
        const spg_node *element = spg_reader_at(reader, data, i);
        const uint32_t byte = spg_node_whole(element, UINT32_MAX);
        bytes[i] = (uint8_t)byte;
        if (byte > UINT8_MAX) {
            spg_reader_expected(reader, element, "0 to 255");
        }
    }
    return bytes;
}

static void add_pixels(spg_reader *reader, spg_image_draft *draft, const spg_node *source,
                       spg_file_kind kind) {
    const spg_node *pixels = spg_reader_file(reader, source, kind);
    spg_pixels_fields fields;
    if (!pixels || !spg_form_read(reader, pixels, SPG_FORM_PIXELS, fields.all)) {
        return;
    }
    spg_page page = {.width = spg_node_whole(fields.width, 0),
                     .height = spg_node_whole(fields.height, 0),
                     .premultiplied = spg_node_flag(fields.premultiplied)};
    const uint32_t count = SPG_MAX(spg_node_length(fields.durations), 1);
    spg_reader_limit(reader, source, SPG_MAX(page.width, page.height), SPG_MAX_IMAGE_SIDE,
                     "pixels a side");
    if (!fields.data || fields.data->count != 4.0 * page.width * page.height * count) {
        SPG_REFUSE(reader, source, "expected width, height and data of 4 bytes a pixel");
        return;
    }
    page.pixels = read_bytes(reader, fields.data);
    draft->resolution = spg_node_number(fields.resolution, 1);
    draft->page_durations = count > 1 ? fields.durations : NULL;
    for (uint32_t i = 0;
         i < count && spg_draft_grow(reader, (void *)&draft->pages, draft->page_count, sizeof page);
         i++) {
        draft->pages[draft->page_count++] = page;
        page.pixels += fields.data->count / count;
    }
}

void spg_draft_add_page(spg_reader *reader, spg_image_draft *draft, const spg_node *source) {
    add_pixels(reader, draft, source, SPG_FILE_IMAGE);
}

double spg_scale_in_name(const char *path) {
    const char *at = path ? strrchr(path, '@') : NULL;
    double scale = 0;
    return at && spg_text_skip(&at, "@") && spg_text_number(&at, &scale) && scale > 0 &&
                   *at == 'x' && !strchr(at, '/')
               ? scale
               : 1;
}

void spg_draft_add_frame(spg_reader *reader, spg_image_draft *draft, const spg_node *node,
                         spg_frame frame, double duration) {
    const uint32_t index = draft->frame_count;
    spg_reader_limit(reader, node, index + 1, SPG_MAX_FRAMES, "frames");
    if (!spg_draft_grow(reader, (void *)&draft->frames, index, sizeof frame) ||
        !spg_draft_grow(reader, (void *)&draft->durations, index, sizeof duration)) {
        return;
    }
    draft->frames[index] = frame;
    draft->durations[index] = duration;
    draft->frame_count++;
    if (frame.name) {
        const spg_node key = {.type = SPG_NODE_STRING, .text = frame.name};
        spg_index_enter(reader, &draft->frame_names, &key, index + 1);
    }
}

// Works out whichever of a cell's size and the number of cells is missing, along one side.
static bool cut_side(const spg_grid_fields *fields, const spg_node *size_node,
                     const spg_node *cells_node, double room, uint32_t *size, uint32_t *cells) {
    const double spacing = spg_node_number(fields->spacing, 0);
    room += spacing - 2 * spg_node_number(fields->margin, 0);
    const double step =
        spg_node_number(size_node, floor(room / spg_node_number(cells_node, 1)) - spacing) +
        spacing;
    const double count = spg_node_number(cells_node, floor(room / step));
    const bool fits =
        step > spacing && spacing < SPG_MAX_IMAGE_SIDE && count >= 1 && count * step <= room;
    *size = fits ? (uint32_t)(step - spacing) : 0;
    *cells = fits ? (uint32_t)count : 0;
    return fits;
}

static void add_whole_pages(spg_reader *reader, spg_image_draft *draft, const spg_node *node,
                            double scale) {
    const spg_node *durations = draft->page_durations;
    for (uint32_t i = 0; reader->status == SPG_OK && i < draft->page_count; i++) {
        const spg_page *page = &draft->pages[i];
        const spg_frame frame = {
            .page = i, .width = page->width, .height = page->height, .scale = scale};
        spg_draft_add_frame(
            reader, draft, node, frame,
            durations ? spg_scalar_read(reader, spg_reader_at(reader, durations, i), SPG_PLAIN)
                      : SPG_FRAME_DURATION);
    }
}

// The grid's lengths are CSS pixels where the page was drawn from shapes.
static void cut_grid(spg_reader *reader, spg_image_draft *draft, const spg_node *node,
                     double scale) {
    const double resolution = draft->resolution;
    const double width = floor(draft->pages->width / resolution);
    const double height = floor(draft->pages->height / resolution);
    uint32_t cell_width = 0;
    uint32_t cell_height = 0;
    uint32_t columns = 0;
    uint32_t rows = 0;
    spg_grid_fields fields;
    spg_form_read(reader, node, SPG_FORM_GRID, fields.all);
    const bool fits =
        width + height <= 2 * SPG_MAX_IMAGE_SIDE &&
        cut_side(&fields, fields.width, fields.columns, width, &cell_width, &columns) &&
        cut_side(&fields, fields.height, fields.rows, height, &cell_height, &rows);
    const uint32_t count = spg_node_whole(fields.count, columns * rows);
    const uint32_t margin = spg_node_whole(fields.margin, 0);
    const uint32_t spacing = spg_node_whole(fields.spacing, 0);
    if (!fits || count == 0 || count > columns * rows) {
        SPG_REFUSE(reader, node, "these frames do not fit an image of %g by %g", width, height);
        return;
    }
    spg_reader_limit(reader, node, count, SPG_MAX_FRAMES, "frames");
    for (uint32_t i = 0; reader->status == SPG_OK && i < count; i++) {
        const uint32_t left = margin + i % columns * (cell_width + spacing);
        const uint32_t top = margin + i / columns * (cell_height + spacing);
        const spg_frame frame = {.x = (uint32_t)(left * resolution),
                                 .y = (uint32_t)(top * resolution),
                                 .width = (uint32_t)(cell_width * resolution),
                                 .height = (uint32_t)(cell_height * resolution),
                                 .scale = scale};
        spg_draft_add_frame(reader, draft, node, frame, SPG_FRAME_DURATION);
    }
}

static void add_text(spg_reader *reader, spg_image_draft *draft, const spg_image_fields *fields) {
    spg_drawing *drawing = &reader->drawing;
    drawing->resolution = spg_node_number(fields->resolution, 2);
    drawing->font = spg_node_text(fields->font);
    drawing->color =
        fields->color ? (spg_color)spg_scalar_read(reader, fields->color, SPG_COLOR) : UINT32_MAX;
    drawing->line_height = spg_node_number(fields->line_height, 1);
    // A param such as a year arrives as a number.
    spg_error digits;
    spg_error_set(&digits, "%.10g", spg_node_number(fields->text, 0));
    const spg_node spelled = {.type = SPG_NODE_STRING, .text = digits.text};
    add_pixels(reader, draft, spg_node_text(fields->text) ? fields->text : &spelled, SPG_FILE_TEXT);
    reader->culprit = reader->culprit == &spelled ? fields->text : reader->culprit;
}

static void read_picture(spg_reader *reader, spg_image_draft *draft, const spg_node *node,
                         const spg_image_fields *fields) {
    if (fields->text) {
        add_text(reader, draft, fields);
    } else {
        reader->drawing.resolution = spg_node_number(fields->resolution, 0);
        spg_draft_add_page(reader, draft, fields->image);
    }
    const double scale =
        draft->resolution *
        spg_node_number(fields->scale, spg_scale_in_name(spg_node_text(fields->image)));
    if (draft->page_count && fields->grid) {
        cut_grid(reader, draft, fields->grid, scale);
    } else {
        add_whole_pages(reader, draft, node, scale);
    }
}

static void read_fields(spg_reader *reader, const spg_node *node, spg_image_fields *fields) {
    const char *path = spg_node_text(node);
    const char *ending = path ? strrchr(path, '.') : NULL;
    *fields = (spg_image_fields){0};
    if (ending && (spg_names_match(ending, ".json") || spg_names_match(ending, ".xml"))) {
        fields->atlas = node;
    } else if (path || spg_node_member(node, "data")) {
        fields->image = node;
    } else {
        spg_form_read(reader, node, SPG_FORM_IMAGE, fields->all);
    }
    spg_form_either(reader, fields->atlas, fields->grid, "atlas");
    spg_form_either(reader, fields->text, fields->image ? fields->image : fields->atlas, "text");
    if (!fields->image && !fields->atlas && !fields->text) {
        SPG_REFUSE(reader, node, "needs an image or an atlas, or text");
    }
}

// While a file is awaited it only asks for files, and gives null.
static spg_image read_image(spg_reader *reader, const char *name, const spg_node *node) {
    spg_image_draft draft = {0};
    spg_image image = {0};
    spg_image_fields fields;
    read_fields(reader, node, &fields);
    reader->drawing = (spg_drawing){.resolution = 1}; // an atlas measures its pages in pixels
    if (fields.atlas) {
        spg_atlas_read(reader, &draft, fields.atlas, fields.image);
    } else {
        read_picture(reader, &draft, node, &fields);
    }
    if (!reader->waiting) {
        for (uint32_t i = 0; fields.atlas && fields.scale && i < draft.frame_count; i++) {
            draft.frames[i].scale = fields.scale->number;
        }
        spg_flipbooks_read(reader, &draft, fields.animations);
        const spg_image_desc desc = {name,
                                     draft.pages,
                                     draft.page_count,
                                     draft.frames,
                                     draft.frame_count,
                                     draft.animations,
                                     draft.animation_count};
        (void)SPG_CALL(reader, node, spg_image_create(reader->stage, &desc, &image));
    }
    spg_memory_free(reader->memory, draft.pages);
    spg_memory_free(reader->memory, draft.frames);
    spg_memory_free(reader->memory, draft.durations);
    spg_memory_free(reader->memory, draft.animations);
    return image;
}

void spg_image_read_member(spg_reader *reader, const spg_node *member) {
    const spg_node *image = spg_reader_resolve(reader, member);
    if (image->type != SPG_NODE_NULL) {
        read_image(reader, member->name, image);
    }
}

spg_image spg_image_read_name(spg_reader *reader, const spg_node *node) {
    const char *name = spg_node_text(node);
    if (!name || reader->status != SPG_OK) {
        return (spg_image){0};
    }
    spg_image image = spg_image_find(reader->stage, name);
    if (image.id.generation) {
        return image;
    }
    if (spg_names_is_file(name)) {
        image = reader->implied = read_image(reader, name, node);
        spg_reader_has_files(reader);
    } else if (spg_names_find(reader, node, "image", reader->images, name)) {
        SPG_REFUSE(reader, node, "that image is null");
    }
    return image;
}

spg_status spg_scene_add_image(spg_stage *stage, const spg_scene_host *host, const char *name,
                               const spg_node *image, spg_image *result) {
    spg_reader reader;
    if (!spg_reader_begin(&reader, stage, host)) {
        return SPG_ERROR_INVALID;
    }
    const spg_image made = read_image(&reader, name, image);
    if (spg_reader_has_files(&reader)) {
        spg_image_replace_namesakes(stage, made);
        if (result) {
            *result = made;
        }
    }
    return spg_reader_end(&reader, image);
}
