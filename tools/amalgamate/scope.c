// This is no parser. It knows the ways in which the project's C declares things, and a name that
// it misses shows up as a redefinition when the result is compiled.
#include "scope.h"

#include <ctype.h>
#include <string.h>

// The tokens of a file outside its directives.
static token *next_code(token *at) {
    do {
        at += at->length > 0;
    } while (at->directive);
    return at;
}

static bool is_one_of(const token *at, const char *marks) {
    return at->length == 1 && strchr(marks, *at->text);
}

static bool is_dialect_function(const token *at) {
    return token_is(at, "FUNCTION") || token_is(at, "LARGE_FUNCTION");
}

// From an opening bracket of any kind to the one that closes it.
static token *find_closing(token *at) {
    for (int depth = 0; at->length; at = next_code(at)) {
        depth += is_one_of(at, "([{") - is_one_of(at, ")]}");
        if (depth == 0) {
            break;
        }
    }
    return at;
}

// A type named spg_ may complete one that a header has declared, and has a unique name anyway.
static void declare_type(token *at) {
    at->declares = at->name && strncmp(at->text, "spg_", 4) != 0;
}

static void scan_enumerators(token *open) {
    const token *end = find_closing(open);
    for (token *at = open; at < end; at = next_code(at)) {
        token *next = next_code(at);
        if (at == open || token_is(at, ",")) {
            next->declares = next->name && !token_is(next_code(next), "(");
        } else if (token_is(at, "(")) {
            at = find_closing(at);
        }
    }
}

static void scan_members(token *open) {
    const token *end = find_closing(open);
    for (token *at = open, *before = open; at < end; before = at, at = next_code(at)) {
        const token *next = next_code(at);
        at->declares_member =
            at->name && (is_one_of(next, ";,[:") || (token_is(before, "*") && token_is(next, ")")));
        if (token_is(at, "[")) {
            at = find_closing(at);
        }
    }
}

// From `struct`, `union`, `enum` or the dialect's STRUCT, to the last token of that type.
static token *scan_type(token *keyword) {
    token *tag = next_code(keyword);
    token *last = tag->name ? tag : keyword;
    if (token_is(keyword, "STRUCT")) {
        last = find_closing(tag);
        tag = next_code(tag);
    }
    token *open = next_code(last);
    if (!token_is(open, "{")) {
        return last;
    }
    declare_type(tag);
    (token_is(keyword, "enum") ? scan_enumerators : scan_members)(open);
    return find_closing(open);
}

// The name that this token, outside any bracket, shows to be declared; or NULL.
static token *find_declarator(token *at) {
    token *next = next_code(at);
    const bool opens_pointer = token_is(next, "(") && token_is(next_code(next), "*");
    if (opens_pointer) {
        token *name = next_code(next_code(next));
        return token_is(name, "const") ? next_code(name) : name;
    }
    const bool is_macro = token_is(next, "(") && !islower((unsigned char)*at->text);
    return at->name && !is_macro && is_one_of(next, "([=;,") ? at : NULL;
}

// Returns the declaration's last token.
static token *scan_declaration(token *at) {
    bool is_static = false;
    bool is_typedef = false;
    bool initializes = false;
    at->begins_declaration = true;
    for (; at->length && !token_is(at, ";"); at = next_code(at)) {
        is_static |= token_is(at, "static") || is_dialect_function(at);
        is_typedef |= token_is(at, "typedef");
        initializes = token_is(at, "=") || (initializes && !token_is(at, ","));
        if (token_is(at, "{") && !initializes) {
            return find_closing(at); // of a function's body
        }
        token *name = initializes || is_one_of(at, "([") ? NULL : find_declarator(at);
        if (is_typedef && (name || token_is(next_code(at), "__attribute__"))) {
            declare_type(name ? name : at);
        } else if (name && is_static) {
            name->declares = name->name != NULL;
        }
        if (token_is(at, "struct") || token_is(at, "union") || token_is(at, "enum") ||
            token_is(at, "STRUCT")) {
            at = scan_type(at);
        } else if (is_one_of(at, "([{")) {
            at = find_closing(at);
        }
    }
    return at;
}

// NOLINTNEXTLINE(misc-no-recursion): headers do not include each other in a circle
void scope_scan(source *file) {
    if (file->scanned) {
        return;
    }
    file->scanned = true;
    for (token *at = file->tokens; at->length; at++) {
        if (at->included) {
            scope_scan(at->included);
        }
        file->is_dialect |= is_dialect_function(at) || (at->included && at->included->is_dialect);
    }
    token *at = file->tokens->directive ? next_code(file->tokens) : file->tokens;
    while (at->length) {
        at = next_code(scan_declaration(at));
    }
}
