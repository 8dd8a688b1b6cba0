// One measurement: a workload, its input and the contender that draws it. The input and the
// constants are those of ../input.js, which the comparison of pictures confirms.
#pragma once

#include <spangle/spangle.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    PERIOD = 2000,     // of a twinkle, and of a sprite's way from one point to the other
    FLIGHT = 1000,     // of a morph
    ORBIT = 20000,     // of a point of the flow
    CHURN_SHARE = 100, // one in so many stars is replaced in each frame
    BURSTS = 5,        // in the air at once
    BURST_FRAMES = 12, // from one burst to the next
    LINK_DISTANCE = 50,
    DRIFT = 60,   // the most that a linked dot moves along each axis
    TRAIL = 400,  // its duration
    SPARKS = 200, // of one spawned effect
    SPARK_LIFE = 1000,
    SPARK_SIZE = 3,
    STAR_COLOR = 0xdeebff,
};

#define FAINT_ALPHA 0.01
#define LINK_ALPHA 0.4
#define ARC 0.2

// X(constant, name, usual count)
#define WORKLOADS(X)                                                                               \
    X(STARS, "stars", 100000)                                                                      \
    X(SPRITES, "sprites", 20000)                                                                   \
    X(CLICKS, "clicks", 100000)                                                                    \
    X(CLICKS_UNIQUE, "clicks-unique", 100000)                                                      \
    X(MORPH, "morph", 500000)                                                                      \
    X(STREAM, "stream", 100000)                                                                    \
    X(CHURN, "churn", 100000)                                                                      \
    X(CONFETTI, "confetti", 1000)                                                                  \
    X(FLOW, "flow", 200000)                                                                        \
    X(FAINT, "faint", 1000000)                                                                     \
    X(DENSITY, "density", 10000000)                                                                \
    X(LINKS, "links", 5000)                                                                        \
    X(TRAILS, "trails", 10000)                                                                     \
    X(SPAWN, "spawn", 240000)

#define WORKLOAD_CONSTANT(constant, name, count) constant,
typedef enum workload {
    WORKLOADS(WORKLOAD_CONSTANT) SCENE
} workload;

typedef struct item_input {
    uint32_t count;           // twice the live count for churn, which goes round them
    float *x, *y, *x2, *y2;   // an item's two points
    float *size, *start;      // of a star; `start` is also a sprite's
    float *dip_time, *dip_to; // the middle key of a twinkle
    float *turn;              // of a spawned copy
    float *angle, *speed;     // of each of its sparks
    spg_color *color;
} item_input;

typedef struct bench_job {
    workload workload;
    uint32_t count;
    item_input input;
    uint32_t width, height;
    const char *scene;  // for SCENE
    const char *action; // what a scene's frame does: render, pick or png
    spg_cpu_desc cpu;
    bool straight; // the CPU renderer gives straight alpha
    bool gl;
} bench_job;

typedef struct usage {
    const char *renderer;
    size_t bytes, gpu_bytes, uploaded;
} usage;

// A process makes one measurement, so a contender keeps its state in its file.
typedef struct contender {
    void (*open)(const bench_job *job); // untimed: the context, the target and the image
    void (*build)(const bench_job *job);
    void (*draw)(const bench_job *job, uint32_t frame); // animates and submits
    void (*finish)(void);                               // waits for the pixels
    void (*read)(const bench_job *job, void *pixels);   // premultiplied RGBA
    usage (*close)(void);
} contender;

extern const contender spangle_contender, sdl_contender, instanced_contender;

_Noreturn void fail(const char *what, const char *cause);
void *allocate(size_t count, size_t size);

item_input input_create(workload kind, uint32_t count);

// What the workload's items look like, for those who need a texture: straight RGBA.
spg_page input_image(workload kind);

static inline double frame_time(uint32_t frame) {
    return 400 + frame * 1000.0 / 60;
}

static inline bool morph_turns(uint32_t frame) {
    return frame % 20 == 2;
}

// From 0 to 1 and back, with a PERIOD for each way.
static inline float there_and_back(float time) {
    const float ways = time * (1.0f / PERIOD);
    return 1 - fabsf(ways - 2 * (float)(int32_t)(ways * 0.5f) - 1);
}

static inline uint32_t churn_batch(uint32_t count) {
    return (count + CHURN_SHARE - 1) / CHURN_SHARE;
}
