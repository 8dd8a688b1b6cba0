#include "anim/salt.h"

#include "anim/scalar.h"

uint32_t spg_salt_mix(uint32_t salt, uint32_t more) {
    return scramble(salt + 0x9e3779b9U + scramble(more));
}

uint32_t spg_salt_of(const spg_value *value, uint32_t seed, uint32_t use) {
    return value->id ? spg_salt_mix(~seed, value->id) : spg_salt_mix(seed, use);
}
