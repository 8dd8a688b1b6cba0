#include "io/reference.h"

#include <png.h>
#include <stdlib.h>

spg_page read_reference_png(const char *path) {
    FILE *file = fopen(path, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    if (!file) {
        abort();
    }
    png_init_io(png, file);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const uint32_t width = png_get_image_width(png, info);
    const uint32_t height = png_get_image_height(png, info);
    uint8_t *pixels = calloc((size_t)width * height, 4);
    for (size_t i = 0; i < (size_t)passes * height; i++) {
        png_read_row(png, pixels + i % height * width * 4, NULL);
    }
    png_destroy_read_struct(&png, &info, NULL);
    (void)fclose(file);
    return (spg_page){pixels, width, height};
}
