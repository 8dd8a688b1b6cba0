#include "render_gl/device.h"

#include "base/assert.h"
#include "render_gl/guest.h"

#include <string.h>

enum {
    LARGEST_POINT = 64 // that Apple's GPUs draw, whatever they report
};

const spg_format spg_format_bytes = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};
const spg_format spg_format_floats = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16};

void spg_device_measure(spg_device *device, bool minimum_limits) {
    const spg_gl_api *api = &device->api;
    int32_t side = 1 << DATA_SHIFT;
    float point_sizes[2] = {1, 1};
    if (!minimum_limits) {
        GL(api, GetIntegerv)(GL_MAX_TEXTURE_SIZE, &side);
        GL(api, GetFloatv)(api->desktop ? GL_POINT_SIZE_RANGE : GL_ALIASED_POINT_SIZE_RANGE,
                           point_sizes);
    }
    device->largest_side = (uint32_t)side;
    device->largest_point = SPG_MIN(point_sizes[1], LARGEST_POINT);
    const bool floats = spg_guest_offers(api, "EXT_color_buffer_float");
    if (api->desktop || (floats && spg_guest_offers(api, "EXT_float_blend"))) {
        device->depth = SPG_DEPTH_FLOATS;
    } else if (floats || spg_guest_offers(api, "EXT_color_buffer_half_float")) {
        device->depth = SPG_DEPTH_HALF_FLOATS;
    }
    device->links_in_parallel = spg_guest_offers(api, "KHR_parallel_shader_compile");
}

void spg_device_free(spg_device *device) {
    spg_device_free_buffer(device, &device->numbers);
    spg_device_free_buffer(device, &device->corners);
}

static void count_bytes(spg_device *device, spg_storage *storage, size_t bytes) {
    device->held += bytes - storage->bytes;
    storage->bytes = bytes;
}

void spg_device_bind(spg_device *device, spg_storage *texture, uint32_t unit) {
    uint32_t *bound = &device->state.textures[unit];
    if (!texture->name) {
        GL(&device->api, GenTextures)(1, &texture->name);
        *bound = 0; // a deleted texture may have had the same name
    }
    if (*bound != texture->name) {
        *bound = texture->name;
        GL(&device->api, ActiveTexture)(GL_TEXTURE0 + unit);
        GL(&device->api, BindTexture)(spg_texture_kind(unit), texture->name);
    }
}

spg_status spg_device_allocate(spg_device *device, spg_storage *texture, uint32_t unit,
                               const spg_format *format, uint32_t width, uint32_t height,
                               uint32_t pages, const void *pixels) {
    const spg_gl_api *api = &device->api;
    const uint32_t kind = spg_texture_kind(unit);
    SPG_ASSERT(SPG_MAX(width, height) <= device->largest_side);
    spg_device_bind(device, texture, unit);
    GL(api, ActiveTexture)(GL_TEXTURE0 + unit);
    for (uint32_t i = 0; i < 2; i++) {
        GL(api, TexParameteri)(kind, GL_TEXTURE_MAG_FILTER + i,
                               unit == UNIT_SHEET ? GL_LINEAR : GL_NEAREST);
        GL(api, TexParameteri)(kind, GL_TEXTURE_WRAP_S + i, GL_CLAMP_TO_EDGE);
    }
    if (kind == GL_TEXTURE_2D) {
        GL(api, TexImage2D)(kind, 0, format->internal, (int32_t)width, (int32_t)height, 0,
                            format->layout, format->type, pixels);
    } else {
        GL(api, TexImage3D)(kind, 0, format->internal, (int32_t)width, (int32_t)height,
                            (int32_t)pages, 0, format->layout, format->type, pixels);
    }
    count_bytes(device, texture, (size_t)width * height * pages * format->bytes);
    device->uploaded += pixels ? texture->bytes : 0;
    // Asking waits for the GPU, so it is kept for sizes that might not fit.
    return texture->bytes > 64 << 20 && GL(api, GetError)() == GL_OUT_OF_MEMORY
               ? SPG_FAIL(&device->memory->error, SPG_ERROR_MEMORY, "the GPU is out of memory")
               : SPG_OK;
}

void spg_device_free_texture(spg_device *device, spg_storage *texture) {
    if (texture->name) {
        GL(&device->api, DeleteTextures)(1, &texture->name);
        count_bytes(device, texture, 0);
        texture->name = 0;
    }
}

void spg_device_fill_buffer(spg_device *device, spg_storage *buffer, uint32_t target, size_t bytes,
                            const void *data) {
    if (!buffer->name) {
        GL(&device->api, GenBuffers)(1, &buffer->name);
    }
    GL(&device->api, BindBuffer)(target, buffer->name);
    GL(&device->api, BufferData)(target, (intptr_t)bytes, data,
                                 data ? GL_STATIC_DRAW : GL_DYNAMIC_COPY);
    count_bytes(device, buffer, bytes);
}

void spg_device_free_buffer(spg_device *device, spg_storage *buffer) {
    if (buffer->name) {
        GL(&device->api, DeleteBuffers)(1, &buffer->name);
        count_bytes(device, buffer, 0);
        buffer->name = 0;
    }
}

void spg_device_blend(spg_device *device, const uint32_t blend[5]) {
    uint32_t *last = device->state.blend;
    if (memcmp(last, blend, sizeof device->state.blend) == 0) {
        return;
    }
    memcpy(last, blend, sizeof device->state.blend);
    if (!blend[0]) {
        GL(&device->api, Disable)(GL_BLEND);
        return;
    }
    GL(&device->api, Enable)(GL_BLEND);
    GL(&device->api, BlendEquationSeparate)(blend[0], blend[0]);
    GL(&device->api, BlendFuncSeparate)(blend[1], blend[2], blend[3], blend[4]);
}

static spg_status lengthen(spg_device *device, bool corners, uint32_t count) {
    static const uint8_t order[] = {0, 1, 2, 2, 1, 3};
    spg_storage *buffer = corners ? &device->corners : &device->numbers;
    if ((size_t)count * 4 <= buffer->bytes) {
        return SPG_OK;
    }
    uint32_t length = corners ? 6 * 16 : 64;
    while (length < count) {
        length *= 2;
    }
    uint32_t *words = spg_memory_resize(device->memory, NULL, length, sizeof *words);
    if (!words) {
        return SPG_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < length; i++) {
        words[i] = corners ? i / 6 * 4 + order[i % 6] : i;
    }
    spg_device_fill_buffer(device, buffer, corners ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER,
                           (size_t)length * 4, words);
    spg_memory_free(device->memory, words);
    // The numbers are an attribute, not gl_VertexID, since some drivers need attribute 0.
    if (!corners) {
        GL(&device->api, VertexAttribIPointer)(0, 1, GL_UNSIGNED_INT, 0, NULL);
        GL(&device->api, EnableVertexAttribArray)(0);
    }
    return SPG_OK;
}

spg_status spg_device_reserve(spg_device *device, uint32_t vertices, uint32_t quads) {
    SPG_ASSERT(vertices <= SPG_MOST_VERTICES && quads <= SPG_MOST_VERTICES / 4);
    SPG_TRY(lengthen(device, false, SPG_MAX(SPG_MAX(vertices, quads * 4), 3)));
    return lengthen(device, true, quads * 6);
}

void spg_device_draw_points(spg_device *device, uint32_t count) {
    GL(&device->api, DrawArrays)(GL_POINTS, 0, (int32_t)count);
    device->draw_calls++;
}

// Quads are indexed rather than instanced: small instances starve GPUs and cripple software GL.
void spg_device_draw_quads(spg_device *device, uint32_t count) {
    GL(&device->api, DrawElements)(GL_TRIANGLES, (int32_t)count * 6, GL_UNSIGNED_INT, NULL);
    device->draw_calls++;
}

void spg_device_draw_triangle(spg_device *device) {
    GL(&device->api, DrawArrays)(GL_TRIANGLES, 0, 3);
    device->draw_calls++;
}
