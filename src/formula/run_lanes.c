#include "base/assert.h"
#include "base/lanes.h"
#include "base/memory.h"
#include "base/simd.h"
#include "formula/run.h"

typedef uint32_t Uint;

FUNCTION Real quotient(Real a, Real b) {
    return a / b;
}

// clang-format off
#include "kernel/arithmetic.h"
#include "kernel/random.h"
#include "kernel/operations.h"
#include "kernel/noise.h"
// clang-format on

SPG_SIMD_DECLARE(spg_formula_runner, spg_formula_runner);

enum {
    // Vectors for the results of all operations. A long program takes fewer items at a time.
    SCRATCH = 32768 / sizeof(Real) > SPG_MAX_FORMULA_OPERATIONS ? 32768 / sizeof(Real)
                                                                : SPG_MAX_FORMULA_OPERATIONS
};

// Where an operation's results lie in the scratch memory.
typedef struct result {
    uint16_t first;
    uint16_t step; // 0 if one vector stands for all
} result;

#define CALL_1(function) function(*a)
#define CALL_2(function) function(*a, *b)
#define CALL_3(function) function(*a, *b, *c)
#define EACH_VECTOR                                                                                \
    for (const Real *end = out + count; out < end; out++, a += a_step, b += b_step, c += c_step)
#define PLAIN_CASE(name, function, operands)                                                       \
    case SPG_OP_##name:                                                                            \
        EACH_VECTOR {                                                                              \
            *out = CALL_##operands(function);                                                      \
        }                                                                                          \
        break;

// A curl also leaves the results of the operation after it.
FUNCTION void operate(uint32_t code, const Real *scratch, const result *operands, Real *out,
                      size_t count) {
    const Real *a = scratch + operands[0].first;
    const Real *b = scratch + operands[1].first;
    const Real *c = scratch + operands[2].first;
    const size_t a_step = operands[0].step;
    const size_t b_step = operands[1].step;
    const size_t c_step = operands[2].step;
    switch (code) {
        SPG_PLAIN_OPERATIONS(PLAIN_CASE)
    case SPG_OP_NOISE:
    case SPG_OP_LOOP_NOISE:
        EACH_VECTOR {
            *out = op_noise(*a, *b, *c, code == SPG_OP_LOOP_NOISE);
        }
        break;
    case SPG_OP_CURL:
    case SPG_OP_LOOP_CURL:
        EACH_VECTOR {
            const Pair curl = op_curl(*a, *b, *c, code == SPG_OP_LOOP_CURL);
            out[0] = curl.x;
            out[count] = curl.y;
        }
        break;
    default:
        SPG_ASSERT(code == SPG_OP_CURL_Y);
    }
}

static void run_vectors(spg_formula_job *job, uint32_t first, uint32_t count) {
    const spg_formula_program *program = job->program;
    Real scratch[SCRATCH];
    result results[SPG_MAX_FORMULA_OPERATIONS];
    uint32_t used = 0;
    for (uint32_t i = 0; i < program->count; i++) {
        const spg_operation *operation = &program->operations[i];
        const uint16_t *operands = operation->operands;
        Real *out = scratch + used;
        bool varies = false;
        if (operation->code == SPG_OP_CONSTANT) {
            *out = real_of(word(job->constants[operands[0]]));
        } else if (spg_operation_is_leaf(operation)) {
            varies = job->load(job->user, operation, first, count * LANES, (float *)out);
            *out = varies ? *out : real((*out)[0]);
        } else {
            const result given[] = {results[operands[0]], results[operands[1]],
                                    results[operands[2]]};
            varies = given[0].step | given[1].step | given[2].step;
            operate(operation->code, scratch, given, out, varies ? count : 1);
        }
        results[i] = (result){(uint16_t)used, varies};
        used += varies ? count : 1;
    }
    SPG_ASSERT(used <= SCRATCH);
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        const uint32_t output = program->outputs[property];
        for (size_t i = 0; output != SPG_NO_OUTPUT && i < count; i++) {
            const Real value = scratch[results[output].first + i * results[output].step];
            store_words(&job->results[property][first + i * LANES], bits_of(finished(value)));
        }
    }
}

static void run(spg_formula_job *job) {
    const uint32_t most = SCRATCH / SPG_MAX(job->program->count, 1);
    const uint32_t end = job->first + job->count;
    SPG_ASSERT(job->first % LANES == 0 && end <= SPG_FORMULA_BLOCK);
    for (uint32_t first = job->first; first < end; first += most * LANES) {
        run_vectors(job, first, SPG_MIN((end - first + LANES - 1) / LANES, most));
    }
}

const spg_formula_runner LANES_NAME(spg_formula_runner) = {run};
