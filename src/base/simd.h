// The instruction sets for which each *_lanes.c file is built, and the choice between them.
#pragma once

#include <spangle/cpu.h>

// Declares what a *_lanes.c file defines as LANES_NAME(name), and picks the one for a set.
#ifdef SPG_SIMD_X86
#define SPG_SIMD_DECLARE(type, name)                                                               \
    extern const type name##_base, name##_sse4, name##_avx2, name##_avx512
#define SPG_SIMD_SELECT(simd, name)                                                                \
    ((simd) == SPG_SIMD_AVX512 ? &name##_avx512                                                    \
     : (simd) == SPG_SIMD_AVX2 ? &name##_avx2                                                      \
     : (simd) == SPG_SIMD_SSE4 ? &name##_sse4                                                      \
                               : &name##_base)
#else
#define SPG_SIMD_DECLARE(type, name) extern const type name##_base
#define SPG_SIMD_SELECT(simd, name) ((void)(simd), &name##_base)
#endif

// The widest that this processor runs. It runs every narrower one too.
spg_simd spg_simd_best(void);
