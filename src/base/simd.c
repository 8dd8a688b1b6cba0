#include "base/simd.h"

#ifndef SPG_SIMD_X86

spg_simd spg_simd_best(void) {
    return SPG_SIMD_BASE;
}

#elif !defined(__linux__)

// Neither clang-cl nor `zig cc` links what __builtin_cpu_supports() needs, so ask the processor.
#include <cpuid.h>

enum {
    SAVES_AVX = 0x06, // the registers that the system keeps for each thread
    SAVES_AVX512 = 0xe6,
};

spg_simd spg_simd_best(void) {
    unsigned unused[3];
    unsigned basic = 0;
    unsigned extended = 0;
    unsigned saved = 0;
    __get_cpuid(1, &unused[0], &unused[1], &basic, &unused[2]);
    __get_cpuid_count(7, 0, &unused[0], &extended, &unused[1], &unused[2]);
    if (basic & bit_OSXSAVE) {
        __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
    }
    const unsigned avx512 = bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL;
    if ((saved & SAVES_AVX512) == SAVES_AVX512 && (extended & avx512) == avx512) {
        return SPG_SIMD_AVX512;
    }
    if ((saved & SAVES_AVX) == SAVES_AVX && extended & bit_AVX2) {
        return SPG_SIMD_AVX2;
    }
    return basic & bit_SSE4_1 ? SPG_SIMD_SSE4 : SPG_SIMD_BASE;
}

#else

spg_simd spg_simd_best(void) {
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl")) {
        return SPG_SIMD_AVX512;
    }
    if (__builtin_cpu_supports("avx2")) {
        return SPG_SIMD_AVX2;
    }
    return __builtin_cpu_supports("sse4.1") ? SPG_SIMD_SSE4 : SPG_SIMD_BASE;
}

#endif
