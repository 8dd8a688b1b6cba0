// The GLSL dialect of the kernel: one item or pixel at a time. program.c puts the pipeline first.
// A shader has one scope, its uniforms, so cmake/embed_shaders.cmake takes that argument out.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2DArray;

#define Real float
#define Word uint
#define Uint uint
#define Mask bool
#define Pair vec2 // no struct, whose members Adreno cuts to 16 bits in a fragment shader
#define Texel uvec4
#define FUNCTION
#define LARGE_FUNCTION
#define STRUCT(name) struct name
#define ANIMATES(property) ((ANIMATED >> (property) & 1U) != 0U)
#define HAS(wanted) ((FEATURES & (wanted)) != 0U)
#define SHOWS(wanted) ((STYLE & (wanted)) != 0U)

#define real float
#define word uint
#define mask bool
#define any_lane bool
#define count_of uint
#define bits_of floatBitsToUint
#define real_of uintBitsToFloat
#define lesser min
#define greater max
#define magnitude abs
#define root sqrt
#define round_down floor
#define to_real(value) float(int(value))
#define to_word(value) uint(int(value))
#define round_to_word(value) uint(int(roundEven(value)))
#define below(a, b) (int(a) < int(b))

// As functions, these work out all of their arguments, and so make no branches.
bool both(bool a, bool b) {
    return all(bvec2(a, b));
}

bool either(bool a, bool b) {
    return any(bvec2(a, b));
}

bool unless(bool a, bool b) {
    return all(bvec2(a, !b));
}

float choose(bool condition, float yes, float no) {
    return condition ? yes : no;
}

uint choose_word(bool condition, uint yes, uint no) {
    return condition ? yes : no;
}

uint multiply_high(uint a, uint b) {
    uint cross_one = (a >> 16) * (b & 65535U) + (((a & 65535U) * (b & 65535U)) >> 16);
    uint cross_two = (a & 65535U) * (b >> 16) + (cross_one & 65535U);
    return (a >> 16) * (b >> 16) + (cross_one >> 16) + (cross_two >> 16);
}

uniform uvec4 words[WORD_COUNT / 4];
uniform vec4 settings[SETTING_COUNT / 4];
#define WORD(index) words[(index) >> 2][(index) & 3]
#define target(index) settings[(index) >> 2][(index) & 3]
#define target_pair(index) vec2(target(index), target((index) + 1))
#define view(index) target(TARGET_SETTINGS + (index))
#define image_address() WORD(WORD_IMAGE)
