// Joins the core into spangle.h and spangle.c.
//
//   amalgamate OUT_FOLDER -IFOLDER... -mSET=FEATURE,FEATURE... FILE.c...
//
// Each file, and each *_lanes.c again for every instruction set, is a unit. Ordinary headers are
// written once. A unit gets its own copy of the dialect's headers, and its private names get its
// number as a suffix, so that two files may use the same name.
#include "scope.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_ARGUMENTS 1024
#define MAX_UNIT_NAMES 8192

typedef struct list {
    char *texts[MAX_ARGUMENTS + 1];
    size_t count;
} list;

static FILE *out;
#define PRINT(...) ((void)fprintf(out, __VA_ARGS__)) // close_output() reports a failure

static struct {
    unsigned number;
    bool is_open;
    symbol *names[MAX_UNIT_NAMES]; // private names and macros
    size_t count;
} unit;

_Noreturn static void fail(const char *subject, const char *cause) {
    (void)fprintf(stderr, "amalgamate: %s: %s\n", subject, cause);
    exit(EXIT_FAILURE);
}

// A #define renames the most exactly, through macros and pasting too. But it would also rename a
// struct's member of the same name, and cannot rename another macro; those are edited in the text.
static bool is_renamed_in_text(const symbol *name) {
    return unit.is_open && name->private_unit == unit.number &&
           (name->is_member || name->macro_unit == unit.number);
}

static void write_token(const token *at, const token *first) {
    const bool is_member =
        at->declares_member || (at > first && (token_is(at - 1, ".") || token_is(at - 1, "->")));
    if (unit.is_open && at->name && at->name->is_feature) {
        PRINT("SPG_SET");
    }
    PRINT("%.*s", (int)at->length, at->text);
    if (at->name && is_renamed_in_text(at->name) && !is_member) {
        PRINT("_%u", unit.number);
    }
}

static void write_renames(const token *declaration) {
    const token *at = declaration;
    do {
        if (at->declares && !is_renamed_in_text(at->name)) {
            PRINT("#define %s %s_%u\n", at->name->text, at->name->text, unit.number);
        }
        at++;
    } while (at->length && !at->begins_declaration);
}

// NOLINTBEGIN(misc-no-recursion): headers do not include each other in a circle
static void write_text(source *file) {
    PRINT("\n// ---- %s\n", file->name);
    for (const token *at = file->tokens; at < file->tokens + file->count; at++) {
        PRINT("%.*s", (int)(at->text - at->gap), at->gap);
        if (at->included && at->included->is_dialect &&
            at->included->written_in_unit != unit.number) {
            at->included->written_in_unit = unit.number;
            write_text(at->included);
        }
        // The prologue of spangle.c asks for the system's features, before any header is read.
        if (at->included || (token_begins(at, "pragma") && token_is(at + 2, "once")) ||
            (token_begins(at, "define") && token_is(at + 2, "_GNU_SOURCE"))) {
            while (at[1].directive && !at[1].begins_directive) {
                at++;
            }
            continue;
        }
        if (at->begins_declaration && unit.is_open) {
            write_renames(at);
        }
        write_token(at, file->tokens);
    }
}

// Writes the ordinary headers that a file needs and that have not been written yet.
static void write_headers(const source *file) {
    for (const token *at = file->tokens; at->length; at++) {
        source *header = at->included;
        if (!header || header->written) {
            continue;
        }
        header->written = true;
        write_headers(header);
        if (header->is_dialect) {
            continue;
        }
        write_text(header);
        for (const token *word = header->tokens; word->length; word++) {
            if (token_begins(word, "define")) {
                word[2].name->is_shared_macro = true;
            }
        }
    }
}

static void note_name(symbol *name, unsigned *mark) {
    if (name->private_unit != unit.number && name->macro_unit != unit.number) {
        if (unit.count == MAX_UNIT_NAMES) {
            fail(name->text, "one file declares too many names");
        }
        unit.names[unit.count++] = name;
    }
    *mark = unit.number;
}

static void note_names(source *file) {
    file->seen_in_unit = unit.number;
    for (const token *at = file->tokens; at->length; at++) {
        if (at->included && at->included->is_dialect && at->included->seen_in_unit != unit.number) {
            note_names(at->included);
        } else if (at->declares) {
            note_name(at->name, &at->name->private_unit);
        } else if (token_begins(at, "define") && !token_is(at + 2, "_GNU_SOURCE")) {
            note_name(at[2].name, &at[2].name->macro_unit);
        }
    }
}
// NOLINTEND(misc-no-recursion)

static void write_unit(source *file) {
    write_headers(file);
    unit.number++;
    unit.count = 0;
    unit.is_open = true;
    note_names(file);
    for (symbol **name = unit.names; name < unit.names + unit.count; name++) {
        if ((*name)->is_shared_macro) {
            PRINT("#pragma push_macro(\"%s\")\n#undef %s\n", (*name)->text, (*name)->text);
        }
    }
    write_text(file);
    for (symbol **name = unit.names; name < unit.names + unit.count; name++) {
        PRINT("#undef %s\n", (*name)->text);
        if ((*name)->is_shared_macro) {
            PRINT("#pragma pop_macro(\"%s\")\n", (*name)->text);
        }
    }
    unit.is_open = false;
}

// Compilers' own macros tell of the command line's instruction sets, not of a pragma's. So the
// units test others, which begin with SPG_SET: sse4.1 is __SSE4_1__, and becomes SPG_SET__SSE4_1__.
static void for_each_feature(const char *features, bool define) {
    for (const char *at = features; *at; at += *at == ',') {
        char macro[64] = "__";
        size_t length = 2;
        for (; *at && *at != ',' && length < sizeof macro - 3; at++) {
            macro[length++] = (char)(*at == '.' ? '_' : toupper((unsigned char)*at));
        }
        macro[length] = macro[length + 1] = '_';
        symbol_find(macro, length + 2)->is_feature = true;
        if (define) {
            PRINT("#define SPG_SET%s 1\n", macro);
        }
    }
}

#define CLANG_TARGET(features)                                                                     \
    "#pragma clang attribute push(__attribute__((target(\"" features "\"))), apply_to = "          \
    "function)\n"

// Each set holds those before it.
static void write_set(const char *set, source *const *files) {
    const char *features = strchr(set, '=') + 1;
    for_each_feature(features, true);
    // Clang 18 to 21 count the width of AVX-512 as a feature apart, which `zig cc` turns off.
    const char *width = strstr(features, "avx512") ? ",evex512" : "";
    PRINT("#if __clang_major__ >= 18 && __clang_major__ <= 21 && "
          "!defined(__apple_build_version__)\n" CLANG_TARGET(
              "%s%s") "#elif defined(__clang__)\n" CLANG_TARGET("%s") "#else\n#pragma GCC "
                                                                      "push_options\n#pragma GCC "
                                                                      "target(\"%s\")\n#endif\n",
          features, width, features, features);
    for (; *files; files++) {
        if (strstr((*files)->name, "_lanes.c")) {
            PRINT("#undef LANES_SET\n#define LANES_SET %.*s\n", (int)(features - 1 - set), set);
            write_unit(*files);
        }
    }
    PRINT(
        "#ifdef __clang__\n#pragma clang attribute pop\n#else\n#pragma GCC pop_options\n#endif\n");
}

static bool includes_windows(const source *file) {
    for (const token *at = file->tokens; at->length; at++) {
        if (token_begins(at, "include") && token_is(at + 3, "windows")) {
            return true;
        }
    }
    return false;
}

static const char prologue[] =
    "// Spangle's core in one file, made by its build. It needs spangle.h beside it, gcc or "
    "clang,\n"
    "// and no options: cc -O2 game.c spangle.c -lm\n"
    "#ifndef _GNU_SOURCE\n#define _GNU_SOURCE\n#endif\n"
    "#ifndef _CRT_SECURE_NO_WARNINGS\n#define _CRT_SECURE_NO_WARNINGS\n#endif\n"
    "#if !defined(SPG_DEBUG) && !defined(NDEBUG)\n#define NDEBUG\n#endif\n"
    "#ifdef __x86_64__\n#define SPG_SIMD_X86\n#endif\n"
    "// Fused multiply-adds would make the picture depend on the instruction set.\n"
    "#ifdef __clang__\n#pragma STDC FP_CONTRACT OFF\n#else\n"
    "#pragma GCC optimize(\"fp-contract=off\", \"no-math-errno\", \"no-tree-slp-vectorize\")\n"
    "#endif\n"
    "#pragma GCC diagnostic ignored \"-Wmissing-field-initializers\"\n"
    "#pragma GCC diagnostic ignored \"-Wunused-function\"\n"
    "#include \"spangle.h\"\n";

static void write_library(source *const *files, const list *sets) {
    PRINT("%s", prologue);
    for (size_t i = 0; i < sets->count; i++) {
        for_each_feature(strchr(sets->texts[i], '=') + 1, false);
    }
    for (source *const *file = files; *file; file++) {
        if (!includes_windows(*file)) {
            write_unit(*file);
        }
    }
    PRINT("#ifdef SPG_SIMD_X86\n");
    for (size_t i = 0; i < sets->count; i++) {
        write_set(sets->texts[i], files);
    }
    PRINT("#endif\n");
    // <windows.h> defines such macros as `near` and `min`, so nothing else may follow it.
    for (source *const *file = files; *file; file++) {
        if (includes_windows(*file)) {
            write_unit(*file);
        }
    }
}

static void open_output(const char *folder, const char *name) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    out = fopen(path, "wb");
    if (!out) {
        fail(path, "cannot be written");
    }
}

static void close_output(const char *folder) {
    if (ferror(out) || fclose(out) != 0) {
        fail(folder, "cannot be written");
    }
}

static source *open_source(const char *name, const list *folders) {
    source *file = source_open(name, folders->texts);
    if (!file) {
        fail(name, "is in none of the folders");
    }
    scope_scan(file);
    return file;
}

// spangle.h holds what spangle/spangle.h and spangle/scene.h do. The licence is for both files.
static void write_header(const list *folders) {
    source *licence = open_source("LICENSE", folders);
    PRINT("/*\n%s*/\n#pragma once\n", licence->tokens->gap);
    const char *const names[] = {"spangle/spangle.h", "spangle/scene.h"};
    for (size_t i = 0; i < 2; i++) {
        source *header = open_source(names[i], folders);
        write_headers(header);
        write_text(header);
        header->written = true;
    }
}

int main(int count, char **arguments) {
    static list folders;
    static list sets;
    static source *files[MAX_ARGUMENTS + 1];
    size_t file_count = 0;
    if (count < 2 || count > MAX_ARGUMENTS) {
        fail("usage", "amalgamate OUT_FOLDER -IFOLDER... -mSET=FEATURE,FEATURE... FILE.c...");
    }
    for (int i = 2; i < count; i++) {
        if (strncmp(arguments[i], "-I", 2) == 0) {
            folders.texts[folders.count++] = arguments[i] + 2;
        } else if (strncmp(arguments[i], "-m", 2) == 0 && strchr(arguments[i], '=')) {
            sets.texts[sets.count++] = arguments[i] + 2;
        } else {
            files[file_count++] = open_source(arguments[i], &folders);
        }
    }
    open_output(arguments[1], "spangle.h");
    write_header(&folders);
    close_output(arguments[1]);
    open_output(arguments[1], "spangle.c");
    write_library(files, &sets);
    close_output(arguments[1]);
    return EXIT_SUCCESS;
}
