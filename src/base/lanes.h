// The C dialect of the kernel: vectors with one item or pixel a lane, for the instruction set that
// this file is being compiled for. Every operation gives the same bits on all of them.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#else
#error "Spangle needs x86-64, AArch64 or WebAssembly SIMD"
#endif

// On Windows, gcc keeps wide vectors on a stack that it aligns to only 16 bytes (its bug 54412).
// These make the assembler turn each aligned move into the unaligned one, which is as fast.
#if defined(__MINGW32__) && !defined(__clang__) && defined(__AVX2__)
#define UNALIGN(aligned, unaligned)                                                                \
    ".macro " #aligned " operands:vararg\n" #unaligned " \\operands\n.endm\n"
// clang-format off
__asm__(".ifndef spg_moves_unaligned\n.set spg_moves_unaligned, 1\n"
        UNALIGN(vmovaps, vmovups) UNALIGN(vmovapd, vmovupd) UNALIGN(vmovdqa, vmovdqu)
        UNALIGN(vmovdqa32, vmovdqu32) UNALIGN(vmovdqa64, vmovdqu64) ".endif");
// clang-format on
#endif

// X86(operation) names an intrinsic of the full width.
#if defined(__AVX512BW__)
#define LANES 16
#define X86(operation) _mm512_##operation
typedef __m512i Native;
#elif defined(__AVX2__)
#define LANES 8
#define X86(operation) _mm256_##operation
typedef __m256i Native;
#elif defined(__SSE2__)
#define LANES 4
#define X86(operation) _mm_##operation
typedef __m128i Native;
#else
#define LANES 4
#endif

#ifndef LANES_SET
#define LANES_SET base
#endif
#define LANES_JOIN(name, set) name##_##set
#define LANES_EXPAND(name, set) LANES_JOIN(name, set)
#define LANES_NAME(name) LANES_EXPAND(name, LANES_SET)

typedef float Real __attribute__((vector_size(LANES * 4)));
typedef uint32_t Word __attribute__((vector_size(LANES * 4)));
typedef int32_t Mask __attribute__((vector_size(LANES * 4))); // all ones or zero; also signed words
typedef uint16_t Halves __attribute__((vector_size(LANES * 4)));
typedef int16_t SignedHalves __attribute__((vector_size(LANES * 4)));
typedef uint64_t Pairs __attribute__((vector_size(LANES * 4)));

#define FUNCTION static inline __attribute__((always_inline, unused))
// For what is large and used in several places. The browser build keeps one copy, and so do those
// with sanitizers, which would take minutes to compile.
#if defined(__wasm__) || defined(SPG_ONE_COPY)
#define LARGE_FUNCTION static __attribute__((noinline, unused))
#else
#define LARGE_FUNCTION FUNCTION
#endif
#define STRUCT(name)                                                                               \
    typedef struct name name;                                                                      \
    struct name

FUNCTION Word word(uint32_t value) {
    return (Word){0} + value;
}

FUNCTION Real real(float value) {
    return value - (Real){0}; // subtracting zero, unlike adding it, changes nothing
}

FUNCTION Mask mask(bool value) {
    return (Mask){0} - (int32_t)value;
}

FUNCTION Word load_words(const void *from) {
    Word words;
    memcpy(&words, from, sizeof words);
    return words;
}

FUNCTION void store_words(void *to, Word words) {
    memcpy(to, &words, sizeof words);
}

FUNCTION Word lane_numbers(void) {
    static const uint32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_words(numbers);
}

FUNCTION Word bits_of(Real value) {
    return (Word)value;
}

FUNCTION Real real_of(Word bits) {
    return (Real)bits;
}

// Words are taken as signed in these three.
FUNCTION Real to_real(Word value) {
    return __builtin_convertvector((Mask)value, Real);
}

// Towards zero. The value must fit.
FUNCTION Word to_word(Real value) {
#ifdef X86
    return (Word)X86(cvttps_epi32)(value);
#elif defined(__aarch64__)
    return (Word)vcvtq_s32_f32(value);
#else
    return (Word)wasm_i32x4_trunc_sat_f32x4((v128_t)value);
#endif
}

FUNCTION Mask below(Word a, Word b) {
    return (Mask)a < (Mask)b;
}

// To the nearest, for 0 to 2^23. In WebAssembly this is much faster than to_word.
FUNCTION Word round_to_word(Real value) {
    return bits_of(value + 8388608.0F) & 0x7fffffU;
}

FUNCTION Mask both(Mask a, Mask b) {
    return a & b;
}

FUNCTION Mask either(Mask a, Mask b) {
    return a | b;
}

FUNCTION Mask unless(Mask a, Mask b) {
    return a & ~b;
}

// 1 or 0.
FUNCTION Word count_of(Mask condition) {
    return -(Word)condition;
}

FUNCTION Word choose_word(Mask condition, Word yes, Word no) {
    return (yes & (Word)condition) | (no & ~(Word)condition);
}

FUNCTION Real choose(Mask condition, Real yes, Real no) {
    return real_of(choose_word(condition, bits_of(yes), bits_of(no)));
}

FUNCTION bool any_lane(Mask condition) {
#if LANES == 16
    return _mm512_movepi32_mask((Native)condition) != 0;
#elif defined(X86)
    return X86(movemask_ps)((Real)condition) != 0;
#elif defined(__aarch64__)
    return vmaxvq_u32((Word)condition) != 0;
#else
    return wasm_i32x4_bitmask((v128_t)condition) != 0;
#endif
}

FUNCTION bool any_bit(Word bits) {
#ifdef __wasm__
    return wasm_v128_any_true((v128_t)bits);
#else
    return any_lane(bits != 0U);
#endif
}

// These two give `b` if either is not a number.
FUNCTION Real lesser(Real a, Real b) {
#ifdef X86
    return X86(min_ps)(a, b);
#elif defined(__aarch64__)
    return choose(a < b, a, b);
#else
    return (Real)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#endif
}

FUNCTION Real greater(Real a, Real b) {
#ifdef X86
    return X86(max_ps)(a, b);
#elif defined(__aarch64__)
    return choose(a > b, a, b);
#else
    return (Real)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#endif
}

FUNCTION Real magnitude(Real value) {
    return real_of(bits_of(value) & 0x7fffffffU);
}

FUNCTION Real root(Real value) {
#ifdef X86
    return X86(sqrt_ps)(value);
#elif defined(__aarch64__)
    return vsqrtq_f32(value);
#else
    return (Real)wasm_f32x4_sqrt((v128_t)value);
#endif
}

FUNCTION Real round_down(Real value) {
#ifdef __SSE4_1__
    return X86(floor_ps)(value);
#elif defined(X86)
    const Real whole = to_real(to_word(value));
    return choose(magnitude(value) < 8388608.0F, choose(whole > value, whole - 1.0F, whole), value);
#elif defined(__aarch64__)
    return vrndmq_f32(value);
#else
    return (Real)wasm_f32x4_floor((v128_t)value);
#endif
}

// The high half of the 64-bit product.
FUNCTION Word multiply_high(Word a, Word b) {
#ifdef X86
    const Pairs even = (Pairs)X86(mul_epu32)((Native)a, (Native)b);
    const Pairs odd = (Pairs)X86(mul_epu32)((Native)((Pairs)a >> 32), (Native)((Pairs)b >> 32));
    return (Word)((even >> 32) | (odd & 0xffffffff00000000U));
#elif defined(__aarch64__)
    return vuzp2q_u32((Word)vmull_u32(vget_low_u32(a), vget_low_u32(b)),
                      (Word)vmull_high_u32(a, b));
#else
    return (Word)wasm_i32x4_shuffle(wasm_u64x2_extmul_low_u32x4((v128_t)a, (v128_t)b),
                                    wasm_u64x2_extmul_high_u32x4((v128_t)a, (v128_t)b), 1, 3, 5, 7);
#endif
}

// In each half, stopping at 0.
FUNCTION Halves subtract_halves(Halves a, Halves b) {
#ifdef X86
    return (Halves)X86(subs_epu16)((Native)a, (Native)b);
#elif defined(__aarch64__)
    return vqsubq_u16(a, b);
#else
    return (Halves)wasm_u16x8_sub_sat((v128_t)a, (v128_t)b);
#endif
}

FUNCTION Halves lesser_halves(Halves a, Halves b) {
#ifdef __SSE4_1__
    return (Halves)X86(min_epu16)((Native)a, (Native)b);
#elif defined(X86)
    return a - subtract_halves(a, b);
#elif defined(__aarch64__)
    return vminq_u16(a, b);
#else
    return (Halves)wasm_u16x8_min((v128_t)a, (v128_t)b);
#endif
}

// For halves below 2^15.
FUNCTION Halves greater_halves(Halves a, Halves b) {
#ifdef X86
    return (Halves)X86(max_epi16)((Native)a, (Native)b);
#elif defined(__aarch64__)
    return vmaxq_u16(a, b);
#else
    return (Halves)wasm_i16x8_max((v128_t)a, (v128_t)b);
#endif
}

// As signed halves, stopping at 32767.
FUNCTION Halves add_halves(Halves a, Halves b) {
#ifdef X86
    return (Halves)X86(adds_epi16)((Native)a, (Native)b);
#elif defined(__aarch64__)
    return (Halves)vqaddq_s16((int16x8_t)a, (int16x8_t)b);
#else
    return (Halves)wasm_i16x8_add_sat((v128_t)a, (v128_t)b);
#endif
}

// A signed half times a fraction in 32768ths, which must be below 1. It rounds to the nearest.
FUNCTION Halves multiply_fraction(Halves value, Halves fraction) {
#ifdef __SSSE3__
    return (Halves)X86(mulhrs_epi16)((Native)value, (Native)fraction);
#elif defined(X86)
    const Halves high = (Halves)X86(mulhi_epi16)((Native)value, (Native)fraction);
    return high + high + (Halves)X86(avg_epu16)((Native)(value * fraction >> 14), (Native){0});
#elif defined(__aarch64__)
    return (Halves)vqrdmulhq_s16((int16x8_t)value, (int16x8_t)fraction);
#else
    return (Halves)wasm_i16x8_q15mulr_sat((v128_t)value, (v128_t)fraction);
#endif
}
