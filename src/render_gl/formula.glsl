// A GPU's division may be a little out, which floor() would turn into a whole step.
float quotient(float a, float b) {
    float whole = roundEven(a / b);
    return whole * b == a ? whole : a / b;
}

// What the text that print.c makes of a layer's formulas means. That text follows this.
#define BEGIN_FORMULAS                                                                             \
    void apply_formulas(int scope, inout Evaluation state) {                                       \
        if (!state.has_formula) {                                                                  \
            return;                                                                                \
        }                                                                                          \
        state.has_formula = false; \
        uint address = state.formula.motion + MOTION_TEXELS;                                                     \
        uint program = record(scope, address).y;                                                   \
        Pair curl;
#define END_FORMULAS }
#define RUNS(id) (program == id)

#define WORD_OF(k) record(scope, address + FORMULA_TEXELS + uint((k) >> 2))[(k) & 3]
#define CONSTANT(k) real_of(WORD_OF(k))
#define VALUE(k) formula_value(scope, state, true, WORD_OF(k), WORD_OF(k + 1))
#define INPUT(which) formula_input(scope, state, address, true, which)
#define NOISE(x, y, z) op_noise(x, y, z, false)
#define LOOP_NOISE(x, y, z) op_noise(x, y, z, true)
#define CURL(a, b, c) (curl = op_curl(a, b, c, false)).x
#define LOOP_CURL(a, b, c) (curl = op_curl(a, b, c, true)).x
#define CURL_Y(x) curl.y
#define OUTPUT(property, result) apply_result(scope, state, address, true, property, finished(result))
