// Living in a host's context: finding its functions, and leaving its state as it was. In the
// browser the context is Spangle's own, so there is nothing to find or to leave.
#pragma once

#include "base/error.h"
#include "render_gl/api.h"

typedef struct spg_host_state {
    uint32_t enabled; // a bit for each capability that is looked after
    int32_t program, vertex_array, array_buffer, unpack_buffer, framebuffer, active_texture;
    int32_t textures[UNIT_COUNT], samplers[UNIT_COUNT];
    int32_t viewport[4], scissor[4], color_mask[4], blend[6], unpack[7], polygon_mode[2];
    float clear_color[4];
    int32_t feedback_buffer;
    int64_t feedback[3]; // the buffer at index 0, and the start and size of its range
} spg_host_state;

spg_status spg_guest_load(spg_gl_api *api, const spg_gl_desc *desc, spg_error *error);

// Whether the context has an extension, named without "GL_". In WebGL, asking turns it on.
bool spg_guest_offers(const spg_gl_api *api, const char *extension);

// Saves the host's state, and sets what the renderer does not set itself to GL's defaults.
void spg_guest_enter(const spg_gl_api *api, spg_host_state *host);
void spg_guest_leave(const spg_gl_api *api, const spg_host_state *host);
