#include "output.h"
#include "painter.h"
#include "player.h"
#include "report.h"

#include <spangle/io.h>

#include <stdlib.h>

static void choose_name(char *name, size_t size) {
    struct stat status;
    unsigned number = 1;
    do {
        (void)snprintf(name, size, "spangle-%04u.png", number++);
    } while (lstat(name, &status) == 0);
}

static void save(const spg_page *page) {
    char name[32];
    choose_name(name, sizeof name);
    void *bytes = NULL;
    size_t size = 0;
    if (report_status(NULL, spg_io_encode_png(page, &bytes, &size)) &&
        output_save(name, bytes, size)) {
        report("saved %s", name);
    }
    free(bytes);
}

// It is drawn afresh, so that it keeps the alpha that the window lacks.
void player_save_screenshot(const player *state) {
    const options *given = state->scene.given;
    const SDL_Point size = window_pixel_size(&state->view);
    painter paint = {state->scene.stage,
                     (uint32_t)size.x,
                     (uint32_t)size.y,
                     state->view.contained,
                     .has_matte = given->given & OPTION_MATTE,
                     .matte = given->matte};
    uint8_t *pixels = malloc((size_t)paint.width * paint.height * 4);
    if (!pixels) {
        report("out of memory");
    } else if (painter_open(&paint, BACKEND_CPU, given->threads) &&
               painter_draw(&paint, state->time, pixels)) {
        save(&(spg_page){pixels, paint.width, paint.height});
    }
    painter_close(&paint);
    free(pixels);
}
