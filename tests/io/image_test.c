// Decoding and encoding.
#define _XOPEN_SOURCE 700
#include "io/reference.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>
#include <webp/encode.h>

TEST(png_suite_matches_libpng) {
    glob_t found;
    need_shared_data();
    assert_int_equal(glob(SHARED_DATA "pngsuite/*.png", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 161);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const spg_page wanted = read_reference_png(found.gl_pathv[i]);
        spg_page page = {0};
        assert_ok(spg_io_read_image(stage, found.gl_pathv[i], &page));
        if (page.width != wanted.width || page.height != wanted.height ||
            memcmp(page.pixels, wanted.pixels, (size_t)page.width * page.height * 4) != 0) {
            fail_msg("%s differs", found.gl_pathv[i]);
        }
        spg_io_free_page(stage, &page);
        free((void *)wanted.pixels);
    }
    globfree(&found);
}

TEST(a_written_png_holds_the_same_pixels) {
    enum {
        WIDTH = 37,
        HEIGHT = 21,
        STRIDE = 40
    };
    static spg_color pixels[HEIGHT][STRIDE];
    for (uint32_t i = 0; i < HEIGHT * STRIDE; i++) {
        pixels[i / STRIDE][i % STRIDE] = i / 3 * 2654435761U;
    }
    const spg_page page = {(const uint8_t *)pixels, WIDTH, HEIGHT, sizeof *pixels};
    void *bytes = NULL;
    size_t size = 0;
    assert_ok(spg_io_encode_png(&page, &bytes, &size));
    write_bytes("out.png", bytes, size);
    const spg_page read = read_reference_png("out.png");
    for (size_t y = 0; y < HEIGHT; y++) {
        assert_memory_equal(read.pixels + y * WIDTH * 4, pixels[y], (size_t)WIDTH * 4);
    }
    free((void *)read.pixels);

    spg_page cut = {0};
    assert_int_equal(spg_io_decode_image(stage, bytes, size / 2, &cut), SPG_ERROR_INVALID);
    assert_contains(spg_stage_error(stage), "cannot decode this PNG");
    free(bytes);

    char room[64];
    FILE *small = fmemopen(room, sizeof room, "wb");
    assert_int_equal(setvbuf(small, NULL, _IONBF, 0), 0);
    assert_int_equal(spg_io_write_png(&page, small), SPG_ERROR_IO);
    (void)fclose(small);
}

// A JPEG of 32 by 16, whose quarters are the greys 0 and 80 over 160 and 240. The caller frees it.
static uint8_t *make_jpeg(uint8_t orientation, size_t *size) {
    const uint8_t start[] = {0xff, 0xd8,        0xff, 0xe1, 0, 34, 'E', 'x', 'i', 'f',
                             0,    0,           'M',  'M',  0, 42, 0,   0,   0,   8,
                             0,    1,           0x01, 0x12, 0, 3,  0,   0,   0,   1,
                             0,    orientation, 0,    0,    0, 0,  0,   0};
    uint8_t greys[16][32];
    for (int i = 0; i < 16 * 32; i++) {
        greys[i / 32][i % 32] = (uint8_t)(i / 32 / 8 * 160 + i % 32 / 16 * 80);
    }
    tjhandle encoder = tjInitCompress();
    uint8_t *plain = NULL;
    unsigned long length = 0;
    assert_int_equal(
        tjCompress2(encoder, *greys, 32, 0, 16, TJPF_GRAY, &plain, &length, TJSAMP_GRAY, 95, 0), 0);
    *size = sizeof start + length - 2;
    uint8_t *bytes = malloc(*size);
    memcpy(bytes, start, sizeof start);
    memcpy(bytes + sizeof start, plain + 2, length - 2);
    tjFree(plain);
    tjDestroy(encoder);
    return bytes;
}

TEST(a_jpeg_is_turned_as_its_exif_says) {
    // The stored quarter at the top left and the top right. EXIF says at which sides the stored
    // first row and column belong: top and left, top and right, bottom and right, bottom and left,
    // left and top, right and top, right and bottom, left and bottom.
    static const int corners[8][2] = {{0, 1}, {1, 0}, {3, 2}, {2, 3},
                                      {0, 2}, {2, 0}, {3, 1}, {1, 3}};
    for (uint8_t orientation = 1; orientation <= 8; orientation++) {
        size_t size = 0;
        uint8_t *bytes = make_jpeg(orientation, &size);
        spg_page page = {0};
        assert_ok(spg_io_decode_image(stage, bytes, size, &page));
        assert_int_equal(page.width, orientation < 5 ? 32 : 16);
        assert_near(page.pixels[0], 80 * corners[orientation - 1][0], 2);
        assert_near(page.pixels[page.width * 4 - 4], 80 * corners[orientation - 1][1], 2);
        assert_int_equal(page.pixels[3], 255);
        spg_io_free_page(stage, &page);
        free(bytes);
    }
}

TEST(webp_keeps_its_alpha) {
    const spg_color pixels[] = {rgba(255, 0, 0, 255), rgba(1, 2, 3, 128)};
    uint8_t *bytes = NULL;
    const size_t size = WebPEncodeLosslessRGBA((const uint8_t *)pixels, 2, 1, 8, &bytes);
    spg_page page = {0};
    spg_image image = {0};
    assert_ok(spg_io_decode_image(stage, bytes, size, &page));
    assert_memory_equal(page.pixels, pixels, sizeof pixels);
    spg_io_free_page(stage, &page);
    write_bytes("two.webp", bytes, size);
    assert_ok(spg_io_load_image(stage, "two", "two.webp", &image));
    assert_int_equal(spg_image_frame_count(stage, image), 1);
    WebPFree(bytes);
}

TEST(an_oversized_image_is_refused_by_its_header) {
    size_t size = 0;
    uint8_t *bytes = make_jpeg(1, &size);
    uint8_t *frame = bytes;
    while (frame[0] != 0xff || frame[1] != 0xc0) {
        frame++;
    }
    frame[5] = frame[7] = 0xc0; // the high bytes of its height and width
    spg_page page = {0};
    assert_int_equal(spg_io_decode_image(stage, bytes, size, &page), SPG_ERROR_LIMIT);
    assert_contains(spg_stage_error(stage), "49184 by 49168 pixels is past the limit of 16384");
    assert_int_equal(spg_io_decode_image(stage, "BM6\0\0\0", 6, &page), SPG_ERROR_INVALID);
    assert_contains(spg_stage_error(stage), "is not a PNG, JPEG, WebP, GIF or SVG image");
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(png_suite_matches_libpng),
        STAGE_TEST(a_written_png_holds_the_same_pixels),
        STAGE_TEST(a_jpeg_is_turned_as_its_exif_says),
        STAGE_TEST(webp_keeps_its_alpha),
        STAGE_TEST(an_oversized_image_is_refused_by_its_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
