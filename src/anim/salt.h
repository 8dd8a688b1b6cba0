// Salts, which give each use of a random value numbers of its own. A random number is a hash of a
// salt and an item's number (kernel/random.h). Saved scenes depend on every constant here, and on
// the properties' salts in spangle/properties.h.
#pragma once

#include <spangle/value.h>

enum {
    SPG_SALT_LAUNCH = 16,    // then speed, gravity and drag; they stand where a property's would
    SPG_SALT_KEY_STEP = 32,  // added to a property's salt for each key before this one
    SPG_SALT_TRACK = 16,     // mixed with the number of tracks that a set has had
    SPG_SALT_FREE = 1 << 21, // from here on none is taken, however many keys there are
};

uint32_t spg_salt_mix(uint32_t salt, uint32_t more);

// The salt of one use of a value in a set with this seed, or that of the value's id if it has one.
uint32_t spg_salt_of(const spg_value *value, uint32_t seed, uint32_t use);
