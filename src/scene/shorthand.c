#include "base/error.h"

#include <spangle/cpu.h>
#include <spangle/shorthand.h>

spg_key spg_key_at(double time, double number) {
    return spg_key_of(time, spg_value_constant(number), NULL);
}

spg_key spg_key_of(double time, spg_value value, const char *ease) {
    return (spg_key){.time = time, .value = value, .ease.name = ease};
}

spg_channel spg_channel_keys(spg_property property, const spg_key *keys, uint32_t count) {
    return (spg_channel){.property = property, .keys = keys, .key_count = count};
}

spg_channel spg_channel_to(spg_property property, spg_value value) {
    return (spg_channel){.property = property, .to = value};
}

spg_status spg_stage_draw(spg_stage *stage, void *pixels, uint32_t width, uint32_t height) {
    spg_cpu *cpu = NULL;
    SPG_TRY(spg_cpu_create(stage, NULL, &cpu));
    const spg_status status = spg_cpu_render(cpu, &(spg_pixels){pixels, width, height});
    spg_cpu_destroy(cpu);
    return status;
}
