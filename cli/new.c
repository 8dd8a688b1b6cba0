#include "commands.h"
#include "presets.h"
#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool write_new_file(const preset *scene, const char *path) {
    FILE *file = fopen(path, "wbx");
    if (!file) {
        return report_unwritable(path);
    }
    const bool written = fwrite(scene->text, scene->size, 1, file) == 1;
    if (fclose(file) != 0 || !written) {
        report_unwritable(path);
        (void)remove(path);
        return false;
    }
    return true;
}

static void list_presets(FILE *stream) {
    for (const preset *scene = presets; scene->name; scene++) {
        (void)fprintf(stream, "  %s\n", scene->name);
    }
}

int command_new(const options *given) {
    const preset *scene = presets;
    while (scene->name && !(given->operand && strcmp(scene->name, given->operand) == 0)) {
        scene++;
    }
    if (!scene->name) {
        if (given->operand) {
            report("there is no preset %s; the presets are:", given->operand);
        } else {
            report("new needs one of these presets:");
        }
        list_presets(stderr);
        return given->operand ? EXIT_FAILURE : EXIT_USAGE;
    }
    if (given->output && strcmp(given->output, "-") != 0) {
        return write_new_file(scene, given->output) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    (void)fwrite(scene->text, scene->size, 1, stdout); // main() reports a failure
    return EXIT_SUCCESS;
}
