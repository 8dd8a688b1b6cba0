// C files as tokens, with every identifier looked up once.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct symbol {
    struct symbol *next; // in its bucket
    bool is_member;      // somewhere it follows a dot or an arrow
    bool is_shared_macro;
    bool is_feature; // it is an instruction set's macro, such as __AVX2__
    // The last unit in which it was declared for that unit alone, and defined as a macro.
    unsigned private_unit, macro_unit;
    char text[];
} symbol;

typedef struct token {
    const char *gap;  // the space and comments before it
    const char *text; // up to the next token's gap
    size_t length;
    symbol *name;   // NULL unless it is an identifier
    bool directive; // it is part of a preprocessor line
    bool begins_directive;
    struct source *included; // on the # of an #include of one of the project's files
    bool declares;           // it names something at file scope that other files do not see
    bool begins_declaration;
    bool declares_member;
} token;

typedef struct source {
    struct source *next;
    char *name;    // as an #include gives it
    token *tokens; // the last is empty, and holds the file's trailing space
    size_t count;
    bool is_dialect; // see scope.h
    bool scanned, written;
    unsigned seen_in_unit, written_in_unit;
} source;

// Each ends the program if it fails.
void *allocate(size_t size);
symbol *symbol_find(const char *text, size_t length);

// Reads a file, and the project's files that it includes, from the first of the folders that has
// it. The list of folders ends in NULL. It gives NULL if none has.
source *source_open(const char *name, char *const *folders);

bool token_is(const token *at, const char *text);

// Whether it is the # of such a directive, as "define".
bool token_begins(const token *at, const char *directive);
