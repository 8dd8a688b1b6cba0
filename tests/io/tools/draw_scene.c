// draw_scene SCENE OUT.png: draws a scene at 1500 ms, as a program that links spangle_io does.
#include <spangle/io.h>
#include <spangle/shorthand.h>

#include <stdlib.h>

int main(int count, char **arguments) {
    static uint8_t pixels[360][640][4];
    spg_stage *stage = NULL;
    if (count != 3 || spg_stage_create(NULL, &stage) ||
        spg_io_load_scene(stage, arguments[1], NULL) || spg_stage_seek(stage, 1500) ||
        spg_stage_draw(stage, pixels, 640, 360)) {
        (void)fprintf(stderr, "%s\n", spg_stage_error(stage));
        return EXIT_FAILURE;
    }
    spg_stage_destroy(stage);
    FILE *file = fopen(arguments[2], "wb");
    const bool written = spg_io_write_png(&(spg_page){**pixels, 640, 360}, file) == SPG_OK;
    return file && fclose(file) == 0 && written ? EXIT_SUCCESS : EXIT_FAILURE;
}
