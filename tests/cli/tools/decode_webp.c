// Plays an animated WebP from standard input through libwebp, since ffmpeg cannot. It prints RGBA
// frames on standard output, and the length in milliseconds on standard error.
#include <webp/demux.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    static uint8_t bytes[1 << 24];
    const WebPData file = {bytes, fread(bytes, 1, sizeof bytes, stdin)};
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&file, NULL);
    WebPAnimInfo info = {0};
    bool valid = decoder && WebPAnimDecoderGetInfo(decoder, &info) && info.loop_count == 0;
    int end = 0;
    while (valid && WebPAnimDecoderHasMoreFrames(decoder)) {
        uint8_t *pixels = NULL;
        valid = WebPAnimDecoderGetNext(decoder, &pixels, &end) &&
                fwrite(pixels, (size_t)info.canvas_width * 4, info.canvas_height, stdout) > 0;
    }
    (void)fprintf(stderr, "%d\n", end);
    WebPAnimDecoderDelete(decoder);
    return valid ? EXIT_SUCCESS : EXIT_FAILURE;
}
