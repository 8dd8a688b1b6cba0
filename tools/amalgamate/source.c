#include "source.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BUCKETS 8192

void *allocate(size_t size) {
    void *block = calloc(1, size);
    if (!block) {
        perror("amalgamate");
        exit(EXIT_FAILURE);
    }
    return block;
}

symbol *symbol_find(const char *text, size_t length) {
    static symbol *buckets[BUCKETS];
    size_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        hash = hash * 31 + (unsigned char)text[i];
    }
    symbol **link = &buckets[hash % BUCKETS];
    while (*link && (strncmp((*link)->text, text, length) != 0 || (*link)->text[length])) {
        link = &(*link)->next;
    }
    if (!*link) {
        *link = allocate(sizeof **link + length + 1);
        memcpy((*link)->text, text, length);
    }
    return *link;
}

bool token_is(const token *at, const char *text) {
    return at->length == strlen(text) && memcmp(at->text, text, at->length) == 0;
}

bool token_begins(const token *at, const char *directive) {
    return at->begins_directive && token_is(at + 1, directive);
}

// Without the carriage returns that a checkout on Windows may have.
static char *read_text(FILE *file) {
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *text = allocate((size_t)size + 2);
    if (size < 0 || fseek(file, 0, SEEK_SET) != 0 ||
        fread(text, 1, (size_t)size, file) != (size_t)size) {
        perror("amalgamate");
        exit(EXIT_FAILURE);
    }
    char *end = text;
    for (long i = 0; i < size; i++) {
        *end = text[i];
        end += text[i] != '\r';
    }
    *end = '\0';
    return text;
}

// Sets `*new_line` if it passes the end of a line that is not continued.
static const char *skip_gap(const char *at, bool *new_line) {
    for (;;) {
        if (strncmp(at, "\\\n", 2) == 0) {
            at += 2;
        } else if (strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\n");
        } else if (strncmp(at, "/*", 2) == 0 && strstr(at + 2, "*/")) {
            at = strstr(at + 2, "*/") + 2;
        } else if (isspace((unsigned char)*at)) {
            *new_line |= *at++ == '\n';
        } else {
            return at;
        }
    }
}

static size_t measure_token(const char *at) {
    size_t length = 1;
    if (*at == '"' || *at == '\'') {
        for (; at[length] && at[length] != *at; length++) {
            length += at[length] == '\\';
        }
        return length + (at[length] != '\0');
    }
    if (strncmp(at, "->", 2) == 0 || strncmp(at, "...", 3) == 0) {
        return *at == '-' ? 2 : 3;
    }
    const bool is_word = isalnum((unsigned char)*at) || *at == '_';
    while (is_word && (isalnum((unsigned char)at[length]) || at[length] == '_' ||
                       (at[length] == '.' && isdigit((unsigned char)*at)))) {
        length++;
    }
    return length;
}

static void split_tokens(source *file, const char *text) {
    file->tokens = allocate((strlen(text) + 4) * sizeof *file->tokens);
    bool directive = false;
    for (const char *at = text;;) {
        token *next = &file->tokens[file->count++];
        bool new_line = at == text;
        next->gap = at;
        next->text = at = skip_gap(at, &new_line);
        if (!*at) {
            return;
        }
        next->length = measure_token(at);
        next->begins_directive = new_line && *at == '#';
        next->directive = directive = new_line ? *at == '#' : directive;
        if (isalpha((unsigned char)*at) || *at == '_') {
            next->name = symbol_find(at, next->length);
            next->name->is_member |=
                next > file->tokens && (token_is(next - 1, ".") || token_is(next - 1, "->"));
        }
        at += next->length;
    }
}

static FILE *find_file(const char *name, char *const *folders) {
    FILE *file = NULL;
    for (; !file && *folders; folders++) {
        char path[4096];
        (void)snprintf(path, sizeof path, "%s/%s", *folders, name);
        file = fopen(path, "rb");
    }
    return file;
}

// NOLINTNEXTLINE(misc-no-recursion): each file is read once
source *source_open(const char *name, char *const *folders) {
    static source *known;
    for (source *file = known; file; file = file->next) {
        if (strcmp(file->name, name) == 0) {
            return file;
        }
    }
    FILE *stream = find_file(name, folders);
    if (!stream) {
        return NULL;
    }
    source *file = allocate(sizeof *file);
    *file = (source){known, memcpy(allocate(strlen(name) + 1), name, strlen(name))};
    known = file;
    split_tokens(file, read_text(stream));
    (void)fclose(stream);
    for (token *at = file->tokens; at->length; at++) {
        if (token_begins(at, "include")) {
            char header[256];
            (void)snprintf(header, sizeof header, "%.*s", (int)strcspn(at[2].text + 1, "\">"),
                           at[2].text + 1);
            at->included = source_open(header, folders);
        }
    }
    return file;
}
