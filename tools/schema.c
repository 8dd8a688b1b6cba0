// Prints the JSON Schema ("schema") or the TypeScript types ("types") of descriptions, from the
// loader's own tables.
//
// A type is alternatives joined by |. Each is a word of `primitives`, the name of a definition,
// list<T>, map<T>, a tuple [T,U], enum<a, b>, or js<TypeScript> for what JSON cannot hold.
#include "base/memory.h"
#include "scene/fields.h"

#include <stdio.h>
#include <string.h>

typedef struct field {
    const char *name, *type, *description;
    const char *accepts;
} field;

// An object with `fields`, of which the first `required` must be given, or else another `type`.
typedef struct definition {
    const char *name, *description, *type;
    const field *fields;
    int required;
} definition;

#define FIELD(member, name, accepts, type, text) {name, type, text, #accepts},
#define KEYS(member, name, accepts, type, text)                                                    \
    {name, "list<[number|Param," type "|Param]|[number|Param," type "|Param,Ease|Param]>|Column",  \
     text, "LIST"},
#define FORMULAS(member, name, accepts, type, text) {name, "string|NumberValue", text, "ANY"},
#define OBJECT(list)                                                                               \
    .fields = (const field[]) {                                                                    \
        list(FIELD){0}                                                                             \
    }
#define EASE_FAMILY(name) name "-in, " name "-out, " name "-in-out, "
#define PER_ITEM "Numbers|Random|Choice|Spread|Strided|Column|Formula"

// clang-format off
static const definition definitions[] = {
    {"Scene", "A stage's whole content.", OBJECT(SPG_SCENE_FIELDS)},
    {"Effect", "A scene with no background, around 0, 0, of which a layer plays copies.", OBJECT(SPG_EFFECT_FIELDS)},
    {"Background", "An image behind the layers, placed as in CSS.", OBJECT(SPG_BACKGROUND_FIELDS)},
    {"Layer", "Ordered items of one shape or one image.", OBJECT(SPG_LAYER_FIELDS)},
    {"LayerChange", "What can be set on a layer.", OBJECT(SPG_LAYER_CHANGE_FIELDS)},
    {"NewItems", "Items to add to a layer.", OBJECT(SPG_ITEMS_FIELDS)},
    {"ItemChange", "What can be set on items.", OBJECT(SPG_ITEM_CHANGE_FIELDS)},
    {"FittedView", "A view that fits the items.", OBJECT(SPG_VIEW_FIELDS)},
    {"Tone", "How a density layer colours the ink that it counts.", OBJECT(SPG_TONE_FIELDS)},
    {"Trail", "A line through where each item has been.", OBJECT(SPG_TRAIL_FIELDS)},
    {"Stroke", "An outline on shapes.", OBJECT(SPG_STROKE_FIELDS)},
    {"Links", "Lines between items.", OBJECT(SPG_LINKS_FIELDS)},
    {"Push", "How items react to the pointer.", OBJECT(SPG_PUSH_FIELDS)},
    {"Camera", "Pans, zooms and turns all layers.", OBJECT(SPG_CAMERA_FIELDS)},
    {"CameraChange", "What can be set on the camera.", OBJECT(SPG_CAMERA_CHANGE_FIELDS)},
    {"Pointer", "The point that layers with a `push` react to.", OBJECT(SPG_POINTER_FIELDS)},
    {"PointerChange", "What can be set on the pointer.", OBJECT(SPG_POINTER_CHANGE_FIELDS)},
    {"Track", "Keyframes for properties of a target, with timing.", OBJECT(SPG_TRACK_FIELDS)},
    {"ChildTrack", "A track in a composition.", OBJECT(SPG_CHILD_FIELDS), .required = 1},
    {"Keys", "For each property, its keys in order of time.", .fields = (const field[]){SPG_PROPERTY_FIELDS(KEYS){0}}},
    {"Formulas", "For each property, an expression or an object with one.", .fields = (const field[]){SPG_PROPERTY_FIELDS(FORMULAS){0}}},
    {"Let", "Values and formulas by name. Each formula may use the names before it.", "map<string|boolean|NumberValue|Param>"},
    {"Properties", "A value for each property.", OBJECT(SPG_PROPERTY_FIELDS)},
    {"ItemProperties", "A value for each property of items.", OBJECT(SPG_ITEM_FIELDS)},
    {"Update", "A new table for a layer, and how its items get there.", OBJECT(SPG_UPDATE_FIELDS)},
    {"Launch", "A throw under gravity and drag.", OBJECT(SPG_LAUNCH_FIELDS)},
    {"Composition", "Tracks and other compositions on a clock of their own.", OBJECT(SPG_COMPOSITION_FIELDS)},
    {"Image", "An image that is cut into frames, scaled, or drawn from text.", OBJECT(SPG_IMAGE_FIELDS)},
    {"Pixels", "Raw pixels.", OBJECT(SPG_PIXELS_FIELDS), .required = 3},
    {"Grid", "Equal frames in rows and columns.", OBJECT(SPG_GRID_FIELDS)},
    {"ImageAnimation", "Frames that a track plays as its `animation`.", OBJECT(SPG_FLIPBOOK_FIELDS)},
    {"Random", "A random value for each item.", OBJECT(SPG_RANDOM_FIELDS), .required = 1},
    {"Choice", "A random choice for each item.", OBJECT(SPG_PICK_FIELDS), .required = 1},
    {"Spread", "Values spread evenly over the items.", OBJECT(SPG_SPREAD_FIELDS), .required = 1},
    {"Distance", "A time by each item's distance from a point.", OBJECT(SPG_DISTANCE_FIELDS), .required = 2},
    {"Packed", "Colours that hold their alpha.", OBJECT(SPG_PACKED_FIELDS), .required = 1},
    {"Strided", "An array that is interleaved, or of another length.", OBJECT(SPG_ARRAY_FIELDS), .required = 1},
    {"Column", "Values from a table.", OBJECT(SPG_COLUMN_FIELDS), .required = 1},
    {"Formula", "An expression. As a Value, it is worked out once for each item.", OBJECT(SPG_FORMULA_FIELDS), .required = 1},
    {"Sample", "Points from an image's opaque pixels.", OBJECT(SPG_SAMPLE_FIELDS), .required = 1},
    {"Param", "Stands for an entry of the scene's `params`.", .fields = (const field[]){{"param", "string", "The entry's name.", NULL}, {0}}, .required = 1},
    {"Color", "A CSS colour (hex, a name, rgb(), hsl(), oklch(), color() and so on), or the whole number 0xRRGGBB.", "string|whole"},
    {"Scalar", "A number, a date, a colour or a frame's name.", "number|string|Param"},
    {"Range", "Evenly spaced numbers or colours, or the name of a colour map.", "list<Scalar>|enum<" SPG_COLOR_MAP_NAMES ">"},
    {"Pair", "Two numbers.", "[number|Param,number|Param]"},
    {"Rect", "Left, top, right and bottom, as numbers or ISO dates.", "[Scalar,Scalar,Scalar,Scalar]"},
    {"Numbers", "A number for each item.", "list<number|null|Param>|js<Float32Array | Float64Array | Int8Array | Int16Array | Int32Array | Uint8Array | Uint16Array | Uint32Array>"},
    {"NumberValue", "One number, or a number for each item.", "number|" PER_ITEM "|Sample"},
    {"TimeValue", "One time or speed, or one for each item.", "number|" PER_ITEM "|Distance"},
    {"ColorValue", "One colour, or a colour for each item.", "Color|list<Color|Param>|" PER_ITEM "|Packed|Sample"},
    {"FrameValue", "One frame, or a frame for each item, by number or name.", "Scalar|list<Scalar>|" PER_ITEM},
    {"Ease", "Any CSS easing, a classic one, `spring` or `spring(bounce)`. In JavaScript also a function, which is sampled once.",
        "enum<linear, ease, ease-in, ease-out, ease-in-out, step-start, step-end, "
        EASE_FAMILY("sine") EASE_FAMILY("quad") EASE_FAMILY("cubic") EASE_FAMILY("quart") EASE_FAMILY("quint")
        EASE_FAMILY("expo") EASE_FAMILY("circ") EASE_FAMILY("back") EASE_FAMILY("elastic") EASE_FAMILY("bounce")
        "spring>|string|js<((fraction: number) => number)>"},
    {"Table", "A CSV, JSON or NDJSON file, a list of rows, an object of columns, or an Arrow table.", "string|list<js<object>|map<unknown>>|map<list<unknown>|Numbers|js<Iterable<unknown> | { doubt: string }>>|js<URL | Blob | { getChild(name: never): unknown }>"},
    {"ImageSource", "A PNG, JPEG, WebP, GIF or SVG file, or pixels.", "string|Pixels|js<URL | ImageBitmapSource>"},
};
// clang-format on

static const struct {
    const char *word, *typescript, *schema;
} primitives[] = {
    {"number", "number", "{\"type\": \"number\"}"},
    {"positive", "number", "{\"type\": \"number\", \"exclusiveMinimum\": 0}"},
    {"amount", "number", "{\"type\": \"number\", \"minimum\": 0}"},
    {"whole", "number", "{\"type\": \"integer\", \"minimum\": 0}"},
    {"string", "string", "{\"type\": \"string\"}"},
    {"boolean", "boolean", "{\"type\": \"boolean\"}"},
    {"false", "false", "{\"const\": false}"},
    {"null", "null", "{\"type\": \"null\"}"},
    {"1", "1", "{\"const\": 1}"},
    {"unknown", "unknown", "{}"},
};

static bool skip(const char **cursor, const char *word) {
    const bool found = strncmp(*cursor, word, strlen(word)) == 0;
    *cursor += found ? strlen(word) : 0;
    return found;
}

// The end of the alternative that begins at `type`.
static const char *term_end(const char *type) {
    for (int depth = 0; *type && (depth > 0 || !strchr("|,>]", *type)); type++) {
        type += type[0] == '=' && type[1] == '>' ? 2 : 0;
        depth += (*type == '<' || *type == '[') - (*type == '>' || *type == ']');
    }
    return type;
}

static void print_enum(const char *words, bool json) {
    printf("%s", json ? "{\"enum\": [" : "");
    do {
        const int length = (int)strcspn(words, ",>");
        printf(json ? "\"%.*s\"" : "'%.*s'", length, words);
        words += length;
        printf("%s", *words == '>' ? "" : (const char *[]){" | ", ", "}[json]);
    } while (skip(&words, ", "));
    printf("%s", json ? "]}" : "");
}

static void print_word(const char *word, int length, bool json) {
    for (size_t i = 0; i < SPG_COUNT_OF(primitives); i++) {
        if (strncmp(primitives[i].word, word, length) == 0 && !primitives[i].word[length]) {
            printf("%s", json ? primitives[i].schema : primitives[i].typescript);
            return;
        }
    }
    printf(json ? "{\"$ref\": \"#/definitions/%.*s\"}" : "%.*s", length, word);
}

// NOLINTBEGIN(misc-no-recursion): types nest
static const char *print_type(const char *type, bool json);

static void print_tuple(const char *type, bool json) {
    int count = 0;
    printf("%s", json ? "{\"type\": \"array\", \"items\": [" : "readonly [");
    do {
        printf("%s", count++ ? ", " : "");
        type = print_type(type, json);
    } while (skip(&type, ","));
    printf("]");
    if (json) {
        printf(", \"minItems\": %d, \"maxItems\": %d}", count, count);
    }
}

static void print_term(const char *type, const char *end, bool json) {
    if (skip(&type, "list<")) {
        printf("%s", json ? "{\"type\": \"array\", \"items\": " : "readonly (");
        print_type(type, json);
        printf("%s", json ? "}" : ")[]");
    } else if (skip(&type, "map<")) {
        printf("%s", json ? "{\"type\": \"object\", \"additionalProperties\": "
                          : "Readonly<Record<string, ");
        print_type(type, json);
        printf("%s", json ? "}" : ">>");
    } else if (skip(&type, "[")) {
        print_tuple(type, json);
    } else if (skip(&type, "enum<")) {
        print_enum(type, json);
    } else if (skip(&type, "js<")) {
        printf("%.*s", (int)(end - type - 1), type);
    } else {
        print_word(type, (int)(end - type), json);
    }
}

static const char *print_type(const char *type, bool json) {
    const bool several = json && *term_end(type) == '|';
    const char *separator = "";
    bool after_enum = false;
    printf("%s", several ? "{\"anyOf\": [" : "");
    do {
        const char *end = term_end(type);
        if (!json && after_enum && skip(&type, "string")) {
            printf(" | (string & {})"); // keeps the listed words among an editor's suggestions
        } else if (!json || strncmp(type, "js<", 3) != 0) {
            printf("%s", separator);
            print_term(type, end, json);
            separator = json ? ", " : " | ";
        }
        after_enum = skip(&type, "enum<");
        type = end;
    } while (skip(&type, "|"));
    printf("%s", several ? "]}" : "");
    return type;
}
// NOLINTEND(misc-no-recursion)

static void print_field_type(const field *member, bool json) {
    char type[512];
    const bool takes_param = member->accepts && strcmp(member->accepts, "TREES") != 0;
    (void)snprintf(type, sizeof type, "%s%s", member->type, takes_param ? "|Param" : "");
    print_type(type, json);
}

static void print_schema_object(const definition *object) {
    printf("      \"type\": \"object\",\n      \"additionalProperties\": false,\n");
    printf("      \"required\": [");
    for (int i = 0; i < object->required; i++) {
        printf("%s\"%s\"", i ? ", " : "", object->fields[i].name);
    }
    printf("],\n      \"properties\": {\n");
    for (const field *member = object->fields; member->name; member++) {
        printf("        \"%s\": {\n          \"description\": \"%s\",\n          \"allOf\": [",
               member->name, member->description);
        print_field_type(member, true);
        printf("]\n        }%s\n", member[1].name ? "," : "");
    }
    printf("      }\n");
}

static void print_schema(void) {
    printf("{\n  \"$schema\": \"http://json-schema.org/draft-07/schema#\",\n"
           "  \"$comment\": \"Generated from src/scene/fields.h by tools/schema.c.\",\n"
           "  \"title\": \"Spangle scene\",\n"
           "  \"allOf\": [{\"$ref\": \"#/definitions/Scene\"}],\n  \"definitions\": {\n");
    for (size_t i = 0; i < SPG_COUNT_OF(definitions); i++) {
        const definition *each = &definitions[i];
        printf("    \"%s\": {\n      \"description\": \"%s\",\n", each->name, each->description);
        if (each->fields) {
            print_schema_object(each);
        } else {
            printf("      \"allOf\": [");
            print_type(each->type, true);
            printf("]\n");
        }
        printf("    }%s\n", i + 1 < SPG_COUNT_OF(definitions) ? "," : "");
    }
    printf("  }\n}\n");
}

static void print_types(void) {
    printf("// Generated from src/scene/fields.h by tools/schema.c.\n");
    for (size_t i = 0; i < SPG_COUNT_OF(definitions); i++) {
        const definition *each = &definitions[i];
        printf("\n/** %s */\n", each->description);
        if (!each->fields) {
            printf("export type %s = ", each->name);
            print_type(each->type, false);
            printf(";\n");
            continue;
        }
        printf("export interface %s {\n", each->name);
        for (const field *member = each->fields; member->name; member++) {
            printf("  /** %s */\n  %s%s: ", member->description, member->name,
                   member - each->fields < each->required ? "" : "?");
            print_field_type(member, false);
            printf(";\n");
        }
        printf("}\n");
    }
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "schema") == 0) {
        print_schema();
    } else if (count == 2 && strcmp(arguments[1], "types") == 0) {
        print_types();
    } else {
        (void)fputs("usage: spangle_schema schema|types\n", stderr);
        return 2;
    }
    return fflush(stdout) != 0;
}
