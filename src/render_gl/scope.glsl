// How the vertex shader reaches a layer's data.
uniform usampler2DArray records;

#define record(address) texelFetch(records, texel_at(address), 0)

uniform usampler2DArray columns;
uniform usampler2DArray tracks;
uniform usampler2DArray clocks;

// Where all items run the same few tracks, those and the headers of their motions are uniforms. That
// shortens the chain of fetches, and lets a driver work out a shared timing once for a draw call.
// The tracks are then numbered from 1.
#if NEEDS & NEEDS_SHARED
#define track_texel(address) words[uint(WORD_SHARED / 4 - 2) + (address)]
#define motion_texel(track, motion, texel) track_texel((track + uint(MOST_UNIFORM_TRACKS)) * 2U + texel)
#else
#define track_texel(address) texelFetch(tracks, texel_at(address), 0)
#define motion_texel(track, motion, texel) record(motion + texel)
#endif
#define clock_texel(address) texelFetch(clocks, texel_at(address), 0)
#define stage_time(index) WORD(WORD_NOW + (index))
#define slot_count() (HAS(FEATURE_SEVERAL) ? int(WORD(WORD_SHARED_COUNT) + WORD(WORD_SLOT_COUNT)) : 1)
#define stored_part(frame) record(frame)
#define track_counts(track, run) true
#define IS_WANTED(property) true
#define INOUT(type) inout type
#define AT(name) name
#define REF(object) object

uint record_word(uint address) {
    uvec4 texel = record(address >> 2);
    uvec2 two = (address & 2U) == 0U ? texel.xy : texel.zw;
    return (address & 1U) == 0U ? two.x : two.y;
}

bool is_stored(int which) {
    return WORD(WORD_STORED + which) != 0U;
}

// Which columns are stored is no feature, so that adding an item never compiles a shader.
uint column(int which, uint index) {
    uint value = WORD(WORD_COLUMNS + which);
    if (is_stored(which)) {
        value = texelFetch(columns, texel_at(value + index), 0).x;
    }
    return value;
}

uint slot(int which, uint index) {
    if ((NEEDS & NEEDS_SHARED) != 0) {
        return uint(which + 1);
    }
    uint own = uint(which) - WORD(WORD_SHARED_COUNT);
    uint track = WORD(WORD_SHARED + which);
    if (own < WORD(WORD_SLOT_COUNT)) {
        track = texelFetch(columns, texel_at(WORD(WORD_SLOTS) + (HAS(FEATURE_SEVERAL) ? own * WORD(WORD_CAPACITY) : 0U) + index), 0).x;
    }
    return track;
}

uint item_at(uint turn) {
    return is_stored(COLUMN_ORDER) ? column(COLUMN_ORDER, turn) : turn;
}
