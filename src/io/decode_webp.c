// WebP, still or animated, through libwebp.
#include "io/decode.h"

#include <string.h>
#include <webp/demux.h>

static spg_status refuse(spg_memory *memory) {
    return SPG_INVALID(&memory->error, "cannot decode this WebP: it is damaged");
}

static spg_status read_frames(spg_memory *memory, WebPAnimDecoder *decoder, spg_picture *picture) {
    for (int began = 0, ended = 0; WebPAnimDecoderHasMoreFrames(decoder); began = ended) {
        uint8_t *decoded = NULL;
        uint8_t *frame = NULL;
        if (!WebPAnimDecoderGetNext(decoder, &decoded, &ended)) {
            return refuse(memory);
        }
        SPG_TRY(spg_picture_add_frame(memory, picture, (double)ended - began, &frame));
        memcpy(frame, decoded, (size_t)picture->page.width * picture->page.height * 4);
    }
    const WebPDemuxer *chunks = WebPAnimDecoderGetDemuxer(decoder);
    WebPChunkIterator profile;
    if (WebPDemuxGetChunk(chunks, "ICCP", 1, &profile)) {
        spg_picture_apply_profile(picture, (spg_bytes){profile.chunk.bytes, profile.chunk.size},
                                  false);
        WebPDemuxReleaseChunkIterator(&profile);
    }
    return SPG_OK;
}

spg_status spg_decode_webp(spg_memory *memory, spg_bytes file, spg_picture *picture) {
    int width = 0;
    int height = 0;
    if (!WebPGetInfo(file.data, file.size, &width, &height)) {
        return refuse(memory);
    }
    SPG_TRY(spg_page_make(memory, width, height, &picture->page));
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){file.data, file.size}, NULL);
    WebPAnimInfo info;
    const bool opened = decoder && WebPAnimDecoderGetInfo(decoder, &info) &&
                        info.canvas_width == picture->page.width &&
                        info.canvas_height == picture->page.height;
    const spg_status status = opened ? read_frames(memory, decoder, picture) : refuse(memory);
    WebPAnimDecoderDelete(decoder);
    return status;
}
