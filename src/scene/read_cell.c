// Looking an item up in its layer's table.
#include "scene/cells.h"
#include "scene/kept.h"
#include "scene/track.h"

spg_status spg_scene_read_cell(spg_stage *stage, spg_items items, const char *column,
                               spg_node *cell) {
    spg_reader reader;
    if (!cell || !spg_reader_begin(&reader, stage, NULL)) {
        return SPG_ERROR_INVALID;
    }
    spg_subject_open(&reader, spg_target_items(spg_items_at(items, 0)));
    const spg_member *member = spg_subject_members(&reader);
    const uint32_t row = member ? member->row : SPG_NO_ROW;
    spg_node spare = {.type = SPG_NODE_NUMBER, .number = row};
    const spg_node *found = row == SPG_NO_ROW ? NULL : &spare;
    if (found && column) {
        const spg_node name = {.type = SPG_NODE_STRING, .text = column};
        const spg_cells cells = spg_cells_find(&reader, &(spg_column_fields){.head = &name});
        found = cells.length ? spg_cells_at(&cells, row, &spare) : NULL;
    }
    *cell = found ? *found : (spg_node){0};
    return spg_reader_end(&reader, NULL);
}
