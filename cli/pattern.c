#include "pattern.h"

#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The first pattern's percent sign, or NULL.
static const char *find_pattern(const char *name) {
    const char *slash = strrchr(name, '/');
    for (const char *at = strchr(slash ? slash : name, '%'); at; at = strchr(at + 1, '%')) {
        const size_t digits = at[1] == '0' ? strspn(at + 1, "0123456789") : 0;
        if (digits != 1 && digits <= 3 && at[1 + digits] == 'd') {
            return at;
        }
    }
    return NULL;
}

int pattern_count(const char *name) {
    int count = 0;
    for (const char *at = find_pattern(name); at; at = find_pattern(at + 1)) {
        count++;
    }
    return count;
}

bool pattern_fill(const char *name, uint32_t frame, char result[PATH_MAX]) {
    const char *at = find_pattern(name);
    const int length = at ? snprintf(result, PATH_MAX, "%.*s%0*u%s", (int)(at - name), name,
                                     (int)strtol(at + 1, NULL, 10), frame, strchr(at, 'd') + 1)
                          : snprintf(result, PATH_MAX, "%s", name);
    return length < PATH_MAX || FAIL("cannot write %s: the name is too long", name);
}
