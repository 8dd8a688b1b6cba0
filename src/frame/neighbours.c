#include "frame/neighbours.h"

#include <spangle/layer.h>

enum {
    AROUND = 9,            // buckets that may hold an item's neighbours
    MOST_UNSORTED = 512,   // candidates that are worth looking at before their order is known
    MOST_IN_ALL = 1 << 22, // links that count fully, which a very large layer shares out
    MOST_CELLS = 1 << 22,  // along a side
    NO_BUCKET = INT32_MAX,
};

typedef struct spg_grid_member {
    float x, y;
    uint32_t index;
} spg_grid_member;

// The members that have not yet looked for their neighbours.
typedef struct spg_bucket {
    uint32_t next, end;
} spg_bucket;

// Cells are as wide as the distance. There may be far more of them than items, so they share
// buckets: rows of cells lie `stride` buckets apart, modulo the number of buckets.
typedef struct layout {
    float outset; // of the grid around the target
    float inverse_cell;
    uint32_t stride, mask;
} layout;

typedef struct neighbour {
    uint32_t index;
    float square; // of its distance
} neighbour;

static uint32_t bucket_of(const layout *cells, const spg_search *search, const spg_end *end) {
    const float x = end->x + cells->outset;
    const float y = end->y + cells->outset;
    if (!(end->alpha > 0 && x >= 0 && y >= 0 && end->x < search->width + cells->outset &&
          end->y < search->height + cells->outset)) {
        return NO_BUCKET;
    }
    return ((uint32_t)(int32_t)(x * cells->inverse_cell) +
            (uint32_t)(int32_t)(y * cells->inverse_cell) * cells->stride) &
           cells->mask;
}

// The item that starts a line may lie a distance off the target, and its neighbours twice that.
static spg_status fill_grid(spg_grid *grid, spg_memory *memory, const spg_search *search,
                            layout *cells) {
    uint32_t size = 64;
    while (size < search->count) {
        size *= 2;
    }
    cells->outset = 2 * search->distance + search->margin;
    const float side = SPG_MAX(search->width, search->height) + 2 * cells->outset;
    // The margin allows for rounding, so that neighbours are never two cells apart.
    cells->inverse_cell = 1 / (search->distance + side / MOST_CELLS);
    cells->stride = (uint32_t)(size * 0.618) | 1;
    cells->mask = size - 1;
    SPG_TRY(spg_memory_reserve(memory, (void *)&grid->buckets, size, sizeof(spg_bucket)));
    SPG_TRY(
        spg_memory_reserve(memory, (void *)&grid->members, search->count, sizeof(spg_grid_member)));
    memset(grid->buckets, 0, size * sizeof(spg_bucket));
    for (uint32_t i = 0; i < search->count; i++) {
        const uint32_t bucket = bucket_of(cells, search, &search->ends[i + 1]);
        if (bucket != NO_BUCKET) {
            grid->buckets[bucket].end++;
        }
    }
    for (uint32_t bucket = 0, first = 0; bucket < size; bucket++) {
        const uint32_t count = grid->buckets[bucket].end;
        grid->buckets[bucket] = (spg_bucket){first, first};
        first += count;
    }
    for (uint32_t i = 0; i < search->count; i++) {
        const spg_end *end = &search->ends[i + 1];
        const uint32_t bucket = bucket_of(cells, search, end);
        if (bucket != NO_BUCKET) {
            grid->members[grid->buckets[bucket].end++] = (spg_grid_member){end->x, end->y, i};
        }
    }
    return SPG_OK;
}

// These two are inlined even in the browser build, which otherwise saves space.
static inline __attribute__((always_inline)) neighbour measure(const spg_grid_member *member,
                                                               const spg_end *own) {
    const float x = member->x - own->x;
    const float y = member->y - own->y;
    return (neighbour){member->index, x * x + y * y};
}

static inline __attribute__((always_inline)) uint32_t *
put_link(uint32_t *link, const spg_search *search, uint32_t from, uint32_t to, float opacity) {
    const uint32_t alpha = (uint32_t)(int32_t)((float)(search->color >> 24) * opacity + 0.5F);
    link[0] = from;
    link[1] = to;
    link[2] = search->link_width;
    link[3] = (search->color & 0xffffffU) | alpha << 24;
    return alpha ? link + 4 : link;
}

static uint32_t gather_all(const spg_grid_member *members, const spg_bucket *around,
                           const spg_end *own, float square, neighbour *found) {
    const spg_end centre = *own;
    uint32_t count = 0;
    for (const spg_bucket *bucket = around; bucket < around + AROUND; bucket++) {
        for (uint32_t i = bucket->next, end = bucket->end; i < end; i++) {
            const neighbour other = found[count] = measure(&members[i], &centre);
            count += other.square < square;
        }
    }
    return count;
}

// Merges the buckets by index. A member is passed over by at most `most` items of each group that
// are all near each other, since those find their fill among themselves; so the time stays linear.
static uint32_t gather_first(const spg_grid_member *members, spg_bucket *around, const spg_end *own,
                             float square, uint32_t most, neighbour *found) {
    uint32_t heads[AROUND];
    for (uint32_t i = 0; i < AROUND; i++) {
        heads[i] = around[i].next < around[i].end ? members[around[i].next].index : NO_ITEM;
    }
    uint32_t count = 0;
    while (count < most) {
        uint32_t least = 0;
        uint32_t index = heads[0];
        for (uint32_t i = 1; i < AROUND; i++) {
            least = heads[i] < index ? i : least;
            index = SPG_MIN(heads[i], index);
        }
        if (index == NO_ITEM) {
            break;
        }
        spg_bucket *bucket = &around[least];
        found[count] = measure(&members[bucket->next++], own);
        count += found[count].square < square;
        heads[least] = bucket->next < bucket->end ? members[bucket->next].index : NO_ITEM;
    }
    return count;
}

// A neighbour uses up the item's allowance gradually as it comes into range, so that the link which
// it displaces fades out.
static uint32_t *link_item(uint32_t *link, spg_grid *grid, const layout *cells,
                           const spg_search *search, uint32_t index, uint32_t allowance) {
    const spg_end *own = &search->ends[index + 1];
    const uint32_t middle = bucket_of(cells, search, own);
    if (middle == NO_BUCKET) {
        return link;
    }
    grid->buckets[middle].next++;
    spg_bucket around[AROUND];
    uint32_t candidates = 0;
    for (uint32_t i = 0; i < AROUND; i++) {
        around[i] = grid->buckets[(middle + i % 3 - 1 + (i / 3 - 1) * cells->stride) & cells->mask];
        candidates += around[i].end - around[i].next;
    }
    neighbour found[MOST_UNSORTED];
    const float square = search->distance * search->distance;
    uint32_t count = candidates <= MOST_UNSORTED
                         ? gather_all(grid->members, around, own, square, found)
                         : UINT32_MAX;
    if (count > allowance) {
        count = gather_first(grid->members, around, own, square, 2 * allowance, found);
    }
    const float inverse = 1 / search->distance;
    float left = (float)allowance;
    for (uint32_t i = 0; i < count && left > 0; i++) {
        const float opacity = SPG_MAX(1 - sqrtf(found[i].square) * inverse, 0);
        link = put_link(link, search, index, found[i].index, opacity * SPG_MIN(left, 1));
        left -= SPG_MIN(opacity * 8, 1);
    }
    return link;
}

spg_status spg_neighbours_find(spg_grid *grid, spg_memory *memory, const spg_search *search,
                               spg_words *links, uint32_t *count) {
    const uint32_t allowance = SPG_MAX(SPG_MIN(MOST_IN_ALL / search->count, SPG_LINKS_PER_ITEM), 1);
    const uint32_t first = *count;
    const float reach = search->pointer_strength > 0 ? search->pointer_distance : 0;
    layout cells = {0};
    if (search->distance > 0) {
        SPG_TRY(fill_grid(grid, memory, search, &cells));
    }
    for (uint32_t index = 0; index < search->count; index++) {
        const uint64_t needed = ((uint64_t)*count + 2 * (uint64_t)allowance + 1) * 4;
        if (needed > INT32_MAX) {
            return SPG_FAIL(&memory->error, SPG_ERROR_LIMIT,
                            "links: a frame is past the limit of 500 million");
        }
        if (needed > links->capacity) {
            SPG_TRY(spg_words_grow(links, memory, (uint32_t)needed));
        }
        uint32_t *link = links->data + (size_t)*count * 4;
        if (search->distance > 0) {
            link = link_item(link, grid, &cells, search, index, allowance);
        }
        const spg_end *own = &search->ends[index + 1];
        const float square = measure(&(spg_grid_member){own->x, own->y}, search->ends).square;
        if (square < reach * reach && own->alpha > 0) {
            link = put_link(link, search, index, NO_ITEM,
                            (1 - sqrtf(square) / reach) * search->pointer_strength);
        }
        *count = (uint32_t)((link - links->data) / 4);
    }
    if (*count > first) {
        spg_words_edit(links, memory, first * 4, (*count - first) * 4);
    }
    return SPG_OK;
}
