// GIF through giflib.
#include "io/decode.h"

#include <gif_lib.h>
#include <string.h>

static int read_bytes(GifFileType *gif, GifByteType *to, int wanted) {
    spg_bytes *rest = gif->UserData;
    const size_t size = SPG_MIN((size_t)wanted, rest->size);
    memcpy(to, rest->data, size);
    *rest = (spg_bytes){rest->data + size, rest->size - size};
    return (int)size;
}

static spg_status refuse(spg_memory *memory, int failure) {
    const char *cause = GifErrorString(failure);
    return SPG_INVALID(&memory->error, "cannot decode this GIF: %s",
                       cause ? cause : "it is damaged");
}

static bool read_extension(GifFileType *gif, GraphicsControlBlock *control) {
    int code = 0;
    GifByteType *block = NULL;
    bool read = DGifGetExtension(gif, &code, &block);
    if (read && block && code == GRAPHICS_EXT_FUNC_CODE) {
        DGifExtensionToGCB(block[0], block + 1, control);
    }
    while (read && block) {
        read = DGifGetExtensionNext(gif, &block);
    }
    return read;
}

static bool read_row(GifFileType *gif, int clear, uint8_t *row) {
    const ColorMapObject *palette = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    if (!palette || !DGifGetLine(gif, row, gif->Image.Width)) {
        return false;
    }
    // From the right, since the colours take the room of the indices.
    for (size_t x = gif->Image.Width; x-- > 0;) {
        const bool seen = row[x] != clear && row[x] < palette->ColorCount;
        const GifColorType color = seen ? palette->Colors[row[x]] : (GifColorType){0};
        memcpy(row + 4 * x, (uint8_t[]){color.Red, color.Green, color.Blue, seen ? 255 : 0}, 4);
    }
    return true;
}

static bool read_rows(GifFileType *gif, int clear, const spg_page *page) {
    // The first row and the step of each pass: four that interlace, or else the last.
    static const uint8_t passes[][2] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0, 1}};
    bool read = true;
    for (int pass = gif->Image.Interlace ? 0 : 4; pass < (gif->Image.Interlace ? 4 : 5); pass++) {
        for (size_t y = passes[pass][0]; read && y < page->height; y += passes[pass][1]) {
            read = read_row(gif, clear, (uint8_t *)page->pixels + y * page->width * 4);
        }
    }
    return read;
}

static spg_status read_frame(spg_memory *memory, GifFileType *gif,
                             const GraphicsControlBlock *control, const spg_page *canvas,
                             spg_picture *picture) {
    if (!DGifGetImageDesc(gif)) {
        return refuse(memory, gif->Error);
    }
    spg_patch patch = {.x = gif->Image.Left,
                       .y = gif->Image.Top,
                       .blends = true,
                       .duration = control->DelayTime * 10.0};
    if (control->DisposalMode == DISPOSE_BACKGROUND || control->DisposalMode == DISPOSE_PREVIOUS) {
        patch.disposal =
            control->DisposalMode == DISPOSE_BACKGROUND ? SPG_DISPOSE_CLEAR : SPG_DISPOSE_RESTORE;
    }
    SPG_TRY(spg_page_make(memory, gif->Image.Width, gif->Image.Height, &patch.page));
    const spg_status status = read_rows(gif, control->TransparentColor, &patch.page)
                                  ? spg_picture_add_patch(memory, picture, canvas, &patch)
                                  : refuse(memory, gif->Error);
    spg_memory_free(memory, (void *)patch.page.pixels);
    return status;
}

static spg_status read_frames(spg_memory *memory, GifFileType *gif, spg_page *canvas,
                              spg_picture *picture) {
    const GraphicsControlBlock plain = {.TransparentColor = NO_TRANSPARENT_COLOR};
    GraphicsControlBlock control = plain;
    SPG_TRY(spg_page_make(memory, gif->SWidth, gif->SHeight, &picture->page));
    SPG_TRY(spg_page_make(memory, gif->SWidth, gif->SHeight, canvas));
    // Many files lack the mark that should end them.
    for (GifRecordType type; DGifGetRecordType(gif, &type) && type != TERMINATE_RECORD_TYPE;) {
        if (type == IMAGE_DESC_RECORD_TYPE) {
            SPG_TRY(read_frame(memory, gif, &control, canvas, picture));
            control = plain;
        } else if (!read_extension(gif, &control)) {
            return refuse(memory, gif->Error);
        }
    }
    return picture->frame_count ? SPG_OK : refuse(memory, D_GIF_ERR_NO_IMAG_DSCR);
}

spg_status spg_decode_gif(spg_memory *memory, spg_bytes file, spg_picture *picture) {
    int failure = 0;
    GifFileType *gif = DGifOpen(&file, read_bytes, &failure);
    if (!gif) {
        return refuse(memory, failure);
    }
    spg_page canvas = {0};
    const spg_status status = read_frames(memory, gif, &canvas, picture);
    spg_memory_free(memory, (void *)canvas.pixels);
    DGifCloseFile(gif, &failure);
    return status;
}
