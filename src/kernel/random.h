// Random numbers as hashes. Saved scenes depend on every constant here.
#pragma once

FUNCTION Word scramble(Word bits) {
    bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
    return bits ^ (bits >> 16);
}

// 24 bits. The salt goes in twice, so that no two salts give the same numbers in another order.
FUNCTION Word random_bits(Word salt, Word number, Word cycle) {
    return scramble(scramble(number ^ salt) + salt + cycle * 0x9e3779b9U) >> 8;
}
