// Giving a layer a new table. Its items move by live `to` tracks, so one update takes over from
// another just as any two such tracks do.
#include "base/text.h"
#include "scene/column.h"
#include "scene/copy.h"
#include "scene/match.h"
#include "scene/table.h"
#include "scene/track.h"
#include "scene/value.h"
#include "stage/services.h"

#include <string.h>

enum {
    DEFAULT_DURATION = 300,
    PROPERTIES = SPG_SCALE + 1, // of items
};

typedef struct update {
    spg_reader *reader;
    const spg_node *node;
    spg_layer layer;
    spg_match match;
    spg_track_desc timing;
    spg_values goals;   // of the current items
    spg_values arrival; // the same, of those that enter
    spg_values enter, exit;
    bool exit_given;
    spg_value enter_delay;
    spg_track track; // the one that the caller is given
} update;

static const spg_node faded = {NULL, SPG_NODE_OBJECT, 1,
                               .children = &(spg_node){"alpha", SPG_NODE_NUMBER}};

static void address(spg_reader *reader, const uint32_t *rows, uint32_t count) {
    reader->subject.table.rows = rows;
    reader->subject.count = count;
}

static void read_properties(spg_reader *reader, const spg_node *object, spg_values *values) {
    spg_target_fields fields;
    spg_form_read_part(reader, object, SPG_FORM_TARGET, SPG_TARGET_PART(SPG_ITEM_FIELDS),
                       fields.all);
    for (spg_property property = 0; (int)property < PROPERTIES; property++) {
        spg_value_read(reader, fields.all[property], property, spg_values_member(values, property));
    }
}

// The part for the items that enter, of a value that was read for all the current ones.
static spg_value of_entering(spg_value value, uint32_t staying) {
    if (value.kind == SPG_VALUE_ARRAY && value.count >= staying) {
        spg_value_narrow(&value, staying, value.count - staying);
    }
    return value;
}

// Categories keep their colours and frames from one table to the next, whatever order they come in.
static void learn_labels(spg_reader *reader, spg_keeping *keeping, const spg_node *bindings) {
    spg_subject *subject = &reader->subject;
    if (!subject->labels) {
        subject->labels = keeping->blocks[SPG_KEPT_LABELS] =
            spg_reader_take_lasting(reader, 2, sizeof *subject->labels);
        if (subject->labels) {
            memset(subject->labels, 0, 2 * sizeof *subject->labels);
        }
    }
    const spg_scene_host host = reader->host;
    reader->host.warn = NULL; // those of the old table have been given
    for (spg_property property = SPG_FRAME; subject->labels && property <= SPG_COLOR; property++) {
        const spg_node *value = spg_node_member(bindings, spg_property_name(property));
        const char *name = spg_node_text(spg_node_member(value, "column"));
        spg_known_labels *known = &subject->labels[property == SPG_FRAME];
        if (name && known->column != spg_text_hash(name)) {
            known->column = spg_text_hash(name);
            known->count = 0;
            spg_value_read(reader, value, property, &(spg_value){0});
        }
    }
    reader->host = host;
}

// A formula in a track reads the properties as they are. So that it reads a goal instead, as it did
// when the layer was described, the goal goes first in its `let` under the property's name.
static void let_see(update *u, spg_value *formula_value, spg_property property, spg_value goal) {
    if (u->reader->status != SPG_OK || !goal.kind || !spg_value_reads(formula_value, property)) {
        return;
    }
    spg_formula *formula = (spg_formula *)formula_value->data; // the reader's own
    spg_let *lets = spg_reader_take(u->reader, formula->let_count + 1, sizeof *lets);
    if (lets) {
        lets[0] = (spg_let){spg_property_name(property), goal};
        for (uint32_t i = 0; i < formula->let_count; i++) {
            lets[i + 1] = formula->lets[i];
        }
        formula->lets = lets;
        formula->let_count++;
        formula_value->has_gaps |= goal.has_gaps;
    }
}

// Formulas come after the other values, and each sees the formulas before it.
static void let_formulas_see_goals(update *u) {
    for (spg_property property = 0; (int)property < PROPERTIES; property++) {
        spg_value *value = spg_values_member(&u->goals, property);
        for (spg_property name = 0; (int)name < PROPERTIES; name++) {
            const spg_property seen = name == SPG_SCALE ? SPG_SCALE_X : name; // as formulas read it
            const spg_value *goal = spg_values_member(&u->goals, seen);
            if (!goal->kind && (seen == SPG_SCALE_X || seen == SPG_SCALE_Y)) {
                goal = &u->goals.scale;
            }
            if (seen != SPG_COLOR && goal != value &&
                (goal->kind != SPG_VALUE_FORMULA || seen < property)) {
                let_see(u, value, name, *goal);
            }
        }
    }
}

static void read_update(update *u, const spg_update_fields *fields, spg_keeping *keeping) {
    spg_reader *reader = u->reader;
    spg_subject *subject = &reader->subject;
    const spg_node *bindings = subject->kept[SPG_KEPT_BINDINGS];
    learn_labels(reader, keeping, bindings);
    const spg_table old = subject->table;
    spg_table_open(reader, fields->data);
    if (!fields->data) {
        SPG_REFUSE(reader, u->node, "needs data");
    }
    const spg_match *match = &u->match;
    u->match = spg_match_read(reader, keeping);
    subject->members = NULL; // what follows is read for other items than those
    keeping->blocks[SPG_KEPT_TABLE] = spg_tree_copy(reader, subject->table.root, true);

    address(reader, match->current.rows, match->current.count);
    for (spg_property property = 0; (int)property < PROPERTIES; property++) {
        spg_value_read(reader, spg_node_member(bindings, spg_property_name(property)), property,
                       spg_values_member(&u->goals, property));
    }
    let_formulas_see_goals(u);
    if (reader->status == SPG_ERROR_INVALID && spg_reader_locate(reader, bindings)) {
        reader->culprit = NULL;
    }
    u->timing.duration = spg_value_constant(spg_node_number(fields->duration, DEFAULT_DURATION));
    u->timing.ease = spg_ease_read(reader, fields->ease);
    spg_value_read(reader, fields->delay, SPG_PLAIN, &u->timing.delay);
    u->enter_delay = of_entering(u->timing.delay, match->staying);

    address(reader, match->current.rows ? match->current.rows + match->staying : NULL,
            match->current.count - match->staying);
    for (spg_property property = 0; (int)property < PROPERTIES; property++) {
        const spg_value goal = *spg_values_member(&u->goals, property);
        spg_value *arrival = spg_values_member(&u->arrival, property);
        if (goal.kind == SPG_VALUE_ARRAY) {
            *arrival = of_entering(goal, match->staying);
        } else {
            spg_value_read(reader, spg_node_member(bindings, spg_property_name(property)), property,
                           arrival);
        }
    }
    read_properties(reader, fields->enter ? fields->enter : &faded, &u->enter);

    subject->table = old;
    u->exit_given = fields->exit;
    address(reader, match->leaving.rows, match->leaving.count);
    read_properties(reader, fields->exit ? fields->exit : &faded, &u->exit);
}

static spg_target target_of(const update *u, const spg_cohort *cohort) {
    return spg_target_selection(u->layer, cohort->numbers, cohort->count);
}

// Nothing is made if there are no items or no values. The result is then the null handle.
static spg_track move(update *u, spg_target target, spg_values *to, spg_track_desc desc) {
    spg_channel channels[PROPERTIES];
    spg_track track = {0};
    desc.channels = channels;
    for (spg_property property = 0; (int)property < PROPERTIES; property++) {
        channels[desc.channel_count] =
            (spg_channel){property, .to = *spg_values_member(to, property)};
        desc.channel_count += channels[desc.channel_count].to.kind != SPG_VALUE_UNSET;
    }
    if (target.items.count && (desc.channel_count || desc.transient)) {
        (void)SPG_CALL(u->reader, u->node,
                       spg_track_create(u->reader->stage, target, &desc, &track));
    }
    return track;
}

// Reads into `shown` what the items have of each property that `wanted` sets.
static void read_shown(update *u, spg_target target, spg_values *wanted, spg_values *shown) {
    for (spg_property property = 0; property < SPG_SCALE; property++) {
        const bool scales =
            wanted->scale.kind && (property == SPG_SCALE_X || property == SPG_SCALE_Y);
        spg_value *value = spg_values_member(shown, property);
        if ((scales || spg_values_member(wanted, property)->kind) && !value->kind) {
            double *numbers = spg_value_make_array(u->reader, target.items.count, value);
            value->packed = property == SPG_COLOR;
            value->has_gaps = true;
            (void)SPG_CALL(u->reader, u->node,
                           spg_items_read(u->reader->stage, target, property, numbers));
        }
    }
}

// They have been added as they are to end up. This sets them back, and lets them come from there.
static void bring_in(update *u, spg_items added) {
    spg_reader *reader = u->reader;
    const spg_target entering = spg_target_items(added);
    const spg_target returning = target_of(u, &u->match.returning);
    spg_values rest = {0};
    spg_values left_off = {0};
    read_shown(u, entering, &u->enter, &rest);
    if (returning.items.count) {
        read_shown(u, entering, &u->exit, &rest);
        read_shown(u, returning, &rest, &left_off);
        read_shown(u, returning, &u->goals, &left_off);
    }
    (void)SPG_CALL(reader, u->node, spg_target_set(reader->stage, entering, &u->enter));
    added.count = returning.items.count;
    if (added.count) {
        (void)SPG_CALL(reader, u->node,
                       spg_target_set(reader->stage, spg_target_items(added), &left_off));
    }
    spg_track_desc desc = u->timing;
    desc.delay = u->enter_delay;
    u->track = move(u, entering, &rest, desc);
}

// With a `start`, the track takes nothing over, and only tries the values out.
static spg_track send_off(update *u, spg_value start) {
    spg_track_desc desc = u->timing;
    const spg_value_kind kind = desc.delay.kind;
    desc.start = start;
    if (kind == SPG_VALUE_ARRAY || kind == SPG_VALUE_PICK || kind > SPG_VALUE_DISTANCE) {
        desc.delay = (spg_value){0}; // it is for the new rows, or has no known end
    }
    const spg_target leaving = target_of(u, &u->match.leaving);
    const double wait = SPG_MAX(SPG_MAX(desc.delay.a, desc.delay.b), 0);
    if (start.kind) {
        return u->exit_given ? move(u, leaving, &u->exit, desc) : (spg_track){0};
    }
    if (desc.duration.a + wait == 0 && leaving.items.count) {
        (void)SPG_CALL(u->reader, u->node, spg_items_remove(u->reader->stage, leaving));
        return (spg_track){0};
    }
    // A transient track frees its items, but also hides them until it starts.
    desc.transient = wait == 0;
    const spg_track track = move(u, leaving, &u->exit, desc);
    desc =
        (spg_track_desc){.duration = spg_value_constant(desc.duration.a + wait), .transient = true};
    return wait > 0 ? move(u, leaving, &(spg_values){0}, desc) : track;
}

// Whatever can be refused comes before the first step that cannot be undone, which is the move.
static void apply(update *u) {
    spg_reader *reader = u->reader;
    spg_match *match = &u->match;
    spg_glide glide = {0};
    (void)SPG_CALL(reader, u->node,
                   spg_glide_prepare(reader->stage, u->layer, &u->timing.ease, &glide));
    const spg_track trial = send_off(u, spg_value_constant(SPG_MAX_TIME / 2));
    if (trial.id.generation) {
        spg_track_cancel(reader->stage, trial);
    }
    spg_items added = {0};
    const uint32_t entering = match->current.count - match->staying;
    if (entering &&
        SPG_CALL(reader, u->node,
                 spg_layer_add(reader->stage, u->layer, entering, &u->arrival, &added))) {
        spg_match_number(match, added.first);
        bring_in(u, added);
    }
    // A frame changes at once, and does not run through those between.
    spg_values frames = {.frame = u->goals.frame};
    spg_track_desc at_once = u->timing;
    at_once.ease = (spg_ease){.name = "step-start"};
    u->goals.frame = (spg_value){0};
    spg_track moved = move(u, target_of(u, &match->current), &u->goals, u->timing);
    const spg_track framed = move(u, target_of(u, &match->current), &frames, at_once);
    moved = moved.id.generation ? moved : framed;
    const bool has_moved = moved.id.generation;
    const spg_track left = send_off(u, (spg_value){0});
    spg_track_insist(reader->stage, left);
    moved = moved.id.generation ? moved : u->track;
    u->track = moved.id.generation ? moved : left;
    if (match->returning.count) {
        (void)SPG_CALL(reader, u->node,
                       spg_items_remove(reader->stage, target_of(u, &match->returning)));
    }
    if (reader->status != SPG_OK && added.count) {
        spg_items_remove(reader->stage, spg_target_items(added));
    }
    if (reader->status == SPG_OK || has_moved) {
        spg_glide_start(reader->stage, u->layer, &glide, u->track);
    } else {
        spg_glide_abandon(reader->stage, &glide);
    }
}

spg_status spg_scene_update(spg_stage *stage, const spg_scene_host *host, spg_layer layer,
                            const spg_node *change, spg_track *result) {
    spg_reader reader;
    spg_update_fields fields;
    spg_keeping keeping = {0};
    update u = {&reader, change, layer};
    if (!spg_reader_begin(&reader, stage, host)) {
        return SPG_ERROR_INVALID;
    }
    spg_subject_open(&reader, spg_target_layer(layer));
    if (spg_form_read(&reader, change, SPG_FORM_UPDATE, fields.all)) {
        read_update(&u, &fields, &keeping);
        apply(&u);
    }
    spg_keeping_finish(&reader, &keeping, layer, 0);
    if (result && reader.status == SPG_OK) {
        *result = u.track;
    }
    return spg_reader_end(&reader, change);
}
