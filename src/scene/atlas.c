#include "scene/atlas.h"

#include "scene/aseprite.h"
#include "scene/atlas_frame.h"
#include "scene/flipbook.h"

#include <string.h>

enum {
    MOST_FILES = 256
};

typedef struct atlas_file {
    const char *path; // "" if the description holds it
    const spg_node *content, *meta;
    uint32_t first_frame, frame_count;
} atlas_file;

static const char *after_folder(const char *path) {
    const char *name = path;
    for (; *path; path++) {
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    }
    return name;
}

// A string of the first `length` letters of `start`, and then `end`.
static spg_node join(spg_reader *reader, const char *start, size_t length, const char *end) {
    const size_t size = strlen(end) + 1;
    char *text = spg_reader_take(reader, length + size, 1);
    if (text) {
        memcpy(text, start, length);
        memcpy(text + length, end, size);
    }
    return (spg_node){.type = SPG_NODE_STRING, .text = text ? text : ""};
}

static spg_node beside(spg_reader *reader, const char *path, const char *name) {
    const bool absolute = *name == '/' || strchr(name, ':');
    while (name[0] == '.' && name[1] == '/') {
        name += 2;
    }
    return join(reader, path, absolute ? 0 : after_folder(path) - path, name);
}

// Exporters leave out the image's name, keep an old one, or give a path on the artist's machine. So
// after that name come its last part beside the atlas, and the atlas's own name with ".png".
static void add_named_page(spg_reader *reader, spg_image_draft *draft, const atlas_file *file,
                           const char *name, bool only_page) {
    const char *ending = strrchr(after_folder(file->path), '.');
    spg_node guesses[3];
    int count = 0;
    if (name && *after_folder(name)) {
        guesses[count++] = beside(reader, file->path, name);
        guesses[count++] = beside(reader, file->path, after_folder(name));
    }
    if (ending && only_page) {
        guesses[count++] = join(reader, file->path, ending - file->path, ".png");
    }
    if (count == 0) {
        SPG_REFUSE(reader, file->content, "names no image; give one as image");
    }
    int chosen = 0;
    for (int i = 0; reader->status == SPG_OK && reader->host.read && i < count; i++) {
        spg_file found = {.drawing = reader->drawing};
        const spg_status status =
            reader->host.read(reader->host.user, SPG_FILE_IMAGE, guesses[i].text, &found);
        if (status == SPG_ERROR_MEMORY) {
            spg_error_set(spg_reader_fail(reader, NULL, status), "%s", spg_status_text(status));
        } else if (status == SPG_OK) {
            chosen = i;
            break;
        }
    }
    if (reader->status == SPG_OK) {
        spg_draft_add_page(reader, draft, &guesses[chosen]);
        reader->culprit = reader->status == SPG_OK ? NULL : file->content;
    }
}

// The frames of a page, if they are of a known format.
static const spg_node *find_frames(const spg_node *page) {
    const spg_node *elements = spg_node_member(page, "SubTexture");
    if (spg_node_is(elements, SPG_NODE_LIST) && elements->count) {
        return elements;
    }
    const spg_node *frames = spg_node_member(page, "frames");
    const bool filled =
        (spg_node_is(frames, SPG_NODE_LIST) || spg_node_is(frames, SPG_NODE_OBJECT)) &&
        frames->count;
    return filled && spg_node_is(spg_node_member(frames->children, "frame"), SPG_NODE_OBJECT)
               ? frames
               : NULL;
}

// If `picture` is given, it stands in for the image that the page names.
static void read_page(spg_reader *reader, spg_image_draft *draft, const atlas_file *file,
                      const spg_node *page, const spg_node *picture, bool only_page) {
    const bool xml = spg_node_member(page, "SubTexture");
    const spg_node *about = page != file->content || xml ? page : file->meta;
    const spg_node *frames = find_frames(page);
    const spg_node *scale = spg_node_member(about, "scale");
    if (!frames) {
        SPG_REFUSE(reader, page, "expected the frames of " SPG_ATLAS_FORMATS);
        return;
    }
    if (scale && !(spg_node_spelled(scale, 0) > 0)) {
        spg_reader_expected(reader, scale, "a number above 0");
    }
    const char *name = spg_node_text(spg_node_member(about, xml ? "imagePath" : "image"));
    spg_frame frame = {.page = draft->page_count, .scale = spg_node_spelled(scale, 1)};
    // Packers state a scale of 1 for art that was drawn large to begin with.
    if (frame.scale == 1) {
        frame.scale = spg_scale_in_name(strchr(file->path, '@') ? file->path : name);
    }
    if (picture) {
        spg_draft_add_page(reader, draft, picture);
    } else {
        add_named_page(reader, draft, file, name, only_page);
    }
    for (uint32_t i = 0; reader->status == SPG_OK && i < frames->count; i++) {
        const spg_node *node = &frames->children[i];
        frame.name = frames->type == SPG_NODE_OBJECT ? node->name : NULL;
        (xml ? spg_atlas_read_xml_frame : spg_atlas_read_json_frame)(reader, draft, node, frame);
    }
}

// A multi-atlas lists its pages as `textures`. In the other formats the file is the page.
static void read_pages(spg_reader *reader, spg_image_draft *draft, const atlas_file *file,
                       const spg_node *picture) {
    const spg_node *textures = spg_node_member(file->content, "textures");
    const bool several = spg_node_is(textures, SPG_NODE_LIST) && textures->count;
    const uint32_t count = several ? textures->count : 1;
    for (uint32_t i = 0; reader->status == SPG_OK && i < count; i++) {
        read_page(reader, draft, file, several ? &textures->children[i] : file->content,
                  i ? NULL : picture, count == 1);
    }
}

static void read_animations(spg_reader *reader, spg_image_draft *draft, const atlas_file *file) {
    const spg_node *lists = spg_node_member(file->content, "animations");
    for (uint32_t i = 0;
         reader->status == SPG_OK && spg_node_is(lists, SPG_NODE_OBJECT) && i < lists->count; i++) {
        if (spg_node_length(&lists->children[i])) {
            spg_flipbook_from_list(reader, draft, &lists->children[i]);
        }
    }
    spg_aseprite_read(reader, draft, file->meta, file->first_frame, file->frame_count);
}

// Adds the file unless it is there already, as it is when pages link to each other.
static void add_file(spg_reader *reader, atlas_file *files, uint32_t *count,
                     const spg_node *source) {
    const char *path = spg_node_text(source);
    const spg_node *content = spg_reader_file(reader, source, SPG_FILE_ATLAS);
    for (uint32_t i = 0; i < *count; i++) {
        if (content == files[i].content || (path && strcmp(path, files[i].path) == 0)) {
            return;
        }
    }
    if (content && spg_reader_limit(reader, source, *count + 1, MOST_FILES, "linked atlases")) {
        files[(*count)++] =
            (atlas_file){path ? path : "", content, spg_node_member(content, "meta")};
    }
}

static void add_links(spg_reader *reader, atlas_file *files, uint32_t *count,
                      const atlas_file *file) {
    const spg_node *links = spg_node_member(file->meta, "related_multi_packs");
    for (uint32_t i = 0;
         reader->status == SPG_OK && spg_node_is(links, SPG_NODE_LIST) && i < links->count; i++) {
        const spg_node *link = &links->children[i];
        if (link->type != SPG_NODE_STRING) {
            spg_reader_expected(reader, link, "a string");
            return;
        }
        const spg_node path = beside(reader, file->path, link->text);
        add_file(reader, files, count, &path);
        reader->culprit = reader->status == SPG_OK ? NULL : link;
    }
}

void spg_atlas_read(spg_reader *reader, spg_image_draft *draft, const spg_node *source,
                    const spg_node *picture) {
    atlas_file *files = spg_reader_take(reader, MOST_FILES, sizeof *files);
    uint32_t count = 0;
    if (!files) {
        return;
    }
    add_file(reader, files, &count, source);
    for (uint32_t i = 0; reader->status == SPG_OK && i < count; i++) {
        files[i].first_frame = draft->frame_count;
        read_pages(reader, draft, &files[i], i ? NULL : picture);
        files[i].frame_count = draft->frame_count - files[i].first_frame;
        add_links(reader, files, &count, &files[i]);
    }
    // An animation may use the frames of any page.
    for (uint32_t i = 0; !reader->waiting && i < count; i++) {
        read_animations(reader, draft, &files[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (*files[i].path) {
            spg_reader_locate_in_file(reader, files[i].content, files[i].path, source);
        }
    }
}
