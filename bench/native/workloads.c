#include "workloads.h"

#include <spangle/io.h>

static spg_image image;
static spg_layer layer;
static spg_items batches[CHURN_SHARE];
static float *stream_x, *stream_y;

static void twinkle(spg_stage *stage, spg_items items, spg_value start, double dip_time,
                    double dip_to) {
    const spg_key keys[] = {{500, spg_value_constant(1)},
                            {dip_time, spg_value_constant(dip_to)},
                            {1500, spg_value_constant(1)}};
    const spg_channel alpha = {.property = SPG_ALPHA, .keys = keys, .key_count = 3};
    const spg_track_desc track = {.channels = &alpha,
                                  .channel_count = 1,
                                  .start = start,
                                  .duration = spg_value_constant(PERIOD),
                                  .loop = SPG_FOREVER};
    check(stage, spg_track_create(stage, spg_target_items(items), &track, NULL));
}

static spg_items add(spg_stage *stage, uint32_t count, const spg_values *values) {
    spg_items items;
    check(stage, spg_layer_add(stage, layer, count, values, &items));
    return items;
}

static spg_items add_stars(spg_stage *stage, const item_input *input, uint32_t first,
                           uint32_t count) {
    const spg_values values = {.x = spg_value_floats(input->x + first, count),
                               .y = spg_value_floats(input->y + first, count),
                               .size = spg_value_floats(input->size + first, count)};
    const spg_items stars = add(stage, count, &values);
    twinkle(stage, stars, spg_value_floats(input->start + first, count), 1000, 0);
    return stars;
}

static void add_clicks(spg_stage *stage, const item_input *input) {
    for (uint32_t i = 0; i < input->count; i++) {
        const spg_values values = {.x = spg_value_constant(input->x[i]),
                                   .y = spg_value_constant(input->y[i]),
                                   .size = spg_value_constant(input->size[i])};
        twinkle(stage, add(stage, 1, &values), spg_value_constant(input->start[i]),
                input->dip_time[i], input->dip_to[i]);
    }
}

// To and fro between each item's two points. With `turns`, it also turns once on each way.
static void travel(spg_stage *stage, const item_input *input, const spg_values *values,
                   bool turns) {
    const uint32_t count = input->count;
    const spg_key x[] = {{0, spg_value_floats(input->x, count)},
                         {PERIOD, spg_value_floats(input->x2, count)}};
    const spg_key y[] = {{0, spg_value_floats(input->y, count)},
                         {PERIOD, spg_value_floats(input->y2, count)}};
    const spg_key turn[] = {{0, spg_value_constant(0)}, {PERIOD, spg_value_constant(360)}};
    const spg_channel channels[] = {{SPG_X, x, 2}, {SPG_Y, y, 2}, {SPG_ROTATION, turn, 2}};
    const spg_track_desc track = {.channels = channels,
                                  .channel_count = 2 + turns,
                                  .start = spg_value_floats(input->start, count),
                                  .loop = SPG_FOREVER,
                                  .yoyo = true};
    check(stage,
          spg_track_create(stage, spg_target_items(add(stage, count, values)), &track, NULL));
}

static void add_trails(spg_stage *stage, const item_input *input, const spg_values *values) {
    const uint32_t count = input->count;
    const spg_channel channels[] = {{SPG_X, .to = spg_value_floats(input->x2, count)},
                                    {SPG_Y, .to = spg_value_floats(input->y2, count)}};
    const spg_track_desc track = {.channels = channels,
                                  .channel_count = 2,
                                  .arc = spg_value_constant(ARC),
                                  .start = spg_value_floats(input->start, count),
                                  .duration = spg_value_constant(PERIOD),
                                  .loop = SPG_FOREVER};
    check(stage,
          spg_track_create(stage, spg_target_items(add(stage, count, values)), &track, NULL));
}

static void create_bursts(spg_stage *stage, const item_input *input) {
    const spg_key fade[] = {{0, spg_value_constant(1)}, {SPARK_LIFE, spg_value_constant(0)}};
    const spg_track_desc flight = {.channels = &(spg_channel){SPG_ALPHA, fade, 2},
                                   .channel_count = 1,
                                   .launch = {.angle = spg_value_floats(input->angle, SPARKS),
                                              .speed = spg_value_floats(input->speed, SPARKS)}};
    const spg_values look = {.size = spg_value_constant(SPARK_SIZE),
                             .color = spg_value_constant(STAR_COLOR)};
    const spg_effect_layer sparks = {{.count = SPARKS, .values = look}, &flight, 1};
    const spg_layer_desc desc = {.effect = &(spg_effect){&sparks, 1}};
    check(stage, spg_layer_create(stage, &desc, &layer));
}

// Adds each burst that has begun by a frame. The first frame brings those of the second before it.
static void spawn(spg_stage *stage, const item_input *input, uint32_t frame) {
    static uint64_t copy;
    for (double begins; (begins = floor((double)copy * 60 * SPARKS / input->count) - 59) <= frame;
         copy++) {
        const uint64_t i = copy % input->count;
        const spg_values values = {.x = spg_value_constant(input->x[i]),
                                   .y = spg_value_constant(input->y[i]),
                                   .rotation = spg_value_constant(input->turn[i])};
        const spg_value start = spg_value_constant(frame_time(0) + begins * 1000 / 60);
        check(stage, spg_layer_add_copies(stage, layer, 1, &values, start, NULL));
    }
}

static void add_flow(spg_stage *stage, const item_input *input) {
    const spg_formula formulas[] = {{"tau * u + phase"},
                                    {"640 + 0.45 * r * cos(a)"},
                                    {"360 + 0.25 * r * sin(a)"},
                                    {"t / 4000"}};
    const spg_let lets[] = {{"r", spg_value_floats(input->x2, input->count)},
                            {"phase", spg_value_floats(input->y2, input->count)},
                            {"a", spg_value_formula(&formulas[0])},
                            {"X", spg_value_formula(&formulas[1])},
                            {"Y", spg_value_formula(&formulas[2])},
                            {"z", spg_value_formula(&formulas[3])}};
    const spg_channel channels[] = {
        {SPG_X,
         .formula = {"X + 40 * noise(X / 300, Y / 300, z) + 12 * noise(X / 100, Y / 100, z)"}},
        {SPG_Y,
         .formula = {"Y + 40 * noise(Y / 300, X / 300, z) + 12 * noise(Y / 100, X / 100, z)"}}};
    const spg_track_desc track = {.channels = channels,
                                  .channel_count = 2,
                                  .lets = lets,
                                  .let_count = 6,
                                  .duration = spg_value_constant(ORBIT),
                                  .loop = SPG_FOREVER};
    const spg_items points = add(stage, input->count, &(spg_values){.size = spg_value_constant(2)});
    check(stage, spg_track_create(stage, spg_target_items(points), &track, NULL));
}

static void morph(spg_stage *stage, const item_input *input, bool back) {
    const spg_channel channels[] = {
        {.property = SPG_X, .to = spg_value_floats(back ? input->x : input->x2, input->count)},
        {.property = SPG_Y, .to = spg_value_floats(back ? input->y : input->y2, input->count)}};
    const spg_track_desc track = {
        .channels = channels, .channel_count = 2, .duration = spg_value_constant(FLIGHT)};
    check(stage, spg_track_create(stage, spg_target_layer(layer), &track, NULL));
}

static void stream(spg_stage *stage, const item_input *input, float time) {
    for (uint32_t i = 0; i < input->count; i++) {
        const float way = there_and_back(time - input->start[i]);
        stream_x[i] = input->x[i] + (input->x2[i] - input->x[i]) * way;
        stream_y[i] = input->y[i] + (input->y2[i] - input->y[i]) * way;
    }
    const spg_values values = {.x = spg_value_floats(stream_x, input->count),
                               .y = spg_value_floats(stream_y, input->count)};
    check(stage, spg_target_set(stage, spg_target_layer(layer), &values));
}

static void churn(spg_stage *stage, const bench_job *job, uint32_t frame) {
    const uint32_t batch = churn_batch(job->count);
    spg_items *oldest = &batches[frame % CHURN_SHARE];
    check(stage, spg_items_remove(stage, spg_target_items(*oldest)));
    *oldest =
        add_stars(stage, &job->input, (frame + CHURN_SHARE) % (2 * CHURN_SHARE) * batch, batch);
}

// The throw is canvas-confetti's, whose speed falls by a tenth in each sixtieth of a second.
static void burst(spg_stage *stage, uint32_t number, uint32_t count) {
    static const double colors[] = {0x26ccff, 0xff5e7e, 0xfcff42};
    const double life = BURSTS * BURST_FRAMES * 1000.0 / 60;
    const spg_values values = {.x = spg_value_constant(WIDTH * (0.3 + 0.1 * (number % BURSTS))),
                               .y = spg_value_constant(HEIGHT * 0.8),
                               .size = spg_value_constant(10),
                               .color = spg_value_pick(colors, 3)};
    const spg_key fade[] = {{0, spg_value_constant(1)}, {life, spg_value_constant(0)}};
    const spg_key turn[] = {{0, spg_value_random(0, 360)}, {life, spg_value_random(-720, 720)}};
    const spg_key flip[] = {{0, spg_value_random(-1, 1)}, {life, spg_value_random(-1, 1)}};
    const spg_channel channels[] = {
        {SPG_ALPHA, fade, 2}, {SPG_ROTATION, turn, 2}, {SPG_SCALE_Y, flip, 2}};
    const spg_track_desc track = {.channels = channels,
                                  .channel_count = 3,
                                  .launch = {.angle = spg_value_random(-125, -55),
                                             .speed = spg_value_random(1420, 4270),
                                             .gravity = spg_value_constant(1140),
                                             .drag = spg_value_constant(6.32)},
                                  .transient = true};
    const spg_items pieces = add(stage, count, &values);
    check(stage, spg_track_create(stage, spg_target_items(pieces), &track, NULL));
}

void workload_open(spg_stage *stage, const bench_job *job) {
    if (job->workload == SPRITES || job->workload == STREAM) {
        const spg_page page = input_image(job->workload);
        const spg_image_desc desc = {.pages = &page, .page_count = 1};
        check(stage, spg_image_create(stage, &desc, &image));
    }
    if (job->workload == STREAM) {
        stream_x = allocate(job->count, sizeof *stream_x);
        stream_y = allocate(job->count, sizeof *stream_y);
    }
}

void workload_build(spg_stage *stage, const bench_job *job) {
    if (job->workload == SCENE) {
        check(stage, spg_io_load_scene(stage, job->scene, NULL));
        return;
    }
    const item_input *input = &job->input;
    if (job->workload == SPAWN) {
        create_bursts(stage, input);
        return;
    }
    const spg_layer_desc desc = {
        .image = image,
        .style.shape = job->workload == CONFETTI ? SPG_SHAPE_SQUARE : SPG_SHAPE_CIRCLE,
        .style.blend = job->workload == DENSITY ? SPG_BLEND_DENSITY : SPG_BLEND_NORMAL,
        .style.trail = {job->workload == TRAILS ? TRAIL : 0, .no_taper = true},
        .style.links = {job->workload == LINKS ? LINK_DISTANCE : 0, .has_color = true,
                        .color = spg_color_pack(STAR_COLOR, LINK_ALPHA)},
        .values.color = spg_value_constant(image.id.generation ? 0xffffff : STAR_COLOR)};
    check(stage, spg_layer_create(stage, &desc, &layer));
    spg_values places = {.x = spg_value_floats(input->x, job->count),
                         .y = spg_value_floats(input->y, job->count)};
    const uint32_t batch = churn_batch(job->count);
    switch (job->workload) {
    case STARS:
        add_stars(stage, input, 0, job->count);
        break;
    case SPRITES:
        travel(stage, input, &(spg_values){.color = spg_value_colors(input->color, job->count)},
               true);
        break;
    case LINKS:
        places.size = spg_value_constant(2);
        travel(stage, input, &places, false);
        break;
    case TRAILS:
        places.size = spg_value_constant(2);
        add_trails(stage, input, &places);
        break;
    case CLICKS:
    case CLICKS_UNIQUE:
        add_clicks(stage, input);
        break;
    case MORPH:
        places.size = spg_value_constant(2);
        add(stage, job->count, &places);
        morph(stage, input, false);
        break;
    case FLOW:
        add_flow(stage, input);
        break;
    case FAINT:
    case DENSITY:
        places.size = spg_value_constant(job->workload == FAINT ? 3 : 1);
        places.alpha = spg_value_constant(job->workload == FAINT ? FAINT_ALPHA : 1);
        add(stage, job->count, &places);
        break;
    case STREAM:
        add(stage, job->count, &places);
        break;
    case CHURN:
        for (uint32_t i = 0; i < CHURN_SHARE; i++) {
            batches[i] = add_stars(stage, input, i * batch, batch);
        }
        break;
    default:
        break;
    }
}

void workload_step(spg_stage *stage, const bench_job *job, uint32_t frame) {
    static bool back;
    check(stage, spg_stage_advance(stage, frame_time(frame) - (frame ? frame_time(frame - 1) : 0)));
    if (job->workload == MORPH && morph_turns(frame)) {
        back = !back;
        morph(stage, &job->input, back);
    } else if (job->workload == STREAM) {
        stream(stage, &job->input, (float)frame_time(frame));
    } else if (job->workload == SPAWN) {
        spawn(stage, &job->input, frame);
    } else if (job->workload == CHURN) {
        churn(stage, job, frame);
    } else if (job->workload == CONFETTI && frame % BURST_FRAMES == 0) {
        burst(stage, frame / BURST_FRAMES, (job->count + BURSTS - 1) / BURSTS);
    }
}
