// A GPU's division may be a little out, which floor() would turn into a whole step.
float quotient(float a, float b) {
    float whole = roundEven(a / b);
    return whole * b == a ? whole : a / b;
}

// What the text that print.c makes of a layer's formulas means. That text follows the kernel's.
// Compilers inline every call, and are slow to drop what they then find unused, so these do little.
#define BEGIN_FORMULAS \
    void apply_formulas(inout Evaluation state) { \
        if (!state.has_formula) { \
            return; \
        } \
        state.has_formula = false; \
        Run run = state.formula; \
        uint address = run.motion + MOTION_TEXELS; \
        uvec4 head = record(address); \
        uvec4 counts = record(address + 1U); \
        uint outputs = 0U; \
        float results[PROPERTY_COUNT]; \
        Pair curl;
#define APPLY_RESULT(property) \
    if (has_flag(outputs, 1U << property)) { \
        set_value(state.item, property, result_value(address, head, run.flags, property, value_of(state.item, property), finished(results[property]))); \
    }
#define END_FORMULAS EACH_DRIVEN(APPLY_RESULT) }
#define RUNS(id) (head.y == id)
#define CONSTANTS(texel) record(address + FORMULA_TEXELS + uint(texel))
#define OUTPUT(property, result) (outputs |= 1U << property, results[property] = result)

#define GET_PROPERTY(which) known(state.item.present, state.item.values[which])
#define GET_VALUE(value, kind) known(state.item.present, resolve_word(run, state.number, value, kind, false))
#define GET_TIME READ_TIME(run, counts)
#define GET_PROGRESS READ_PROGRESS(run, record(address + 2U))
#define GET_CYCLE READ_CYCLE(run)
#define GET_INDEX READ_INDEX(run, true, counts)
#define GET_TOTAL READ_TOTAL(counts)
#define GET_STAGE(which) view(VIEW_STAGE + which - INPUT_STAGE)
#define GET_IDENTITY READ_IDENTITY(state.number, counts)

#define NOISE(x, y, z) op_noise(x, y, z, false)
#define LOOP_NOISE(x, y, z) op_noise(x, y, z, true)
#define CURL(a, b, c) (curl = op_curl(a, b, c, false)).x
#define LOOP_CURL(a, b, c) (curl = op_curl(a, b, c, true)).x
#define CURL_Y(x) curl.y
