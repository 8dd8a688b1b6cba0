#include "output.h"

#include "cleanup.h"
#include "report.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Unlike mkstemp(), this leaves the permissions to the umask.
static int create_temporary(output *out) {
    const char *slash = strrchr(out->path, '/');
    const int folder = slash ? (int)(slash + 1 - out->path) : 0;
    for (unsigned attempt = 0;; attempt++) {
        if (snprintf(out->temporary, PATH_MAX, "%.*s.spangle-%ld-%u.part", folder, out->path,
                     (long)getpid(), attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        const int file = open(out->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST) {
            return file;
        }
    }
}

bool output_open(output *result, const char *name) {
    struct stat earlier;
    *result = (output){.name = name, .replaces = stat(name, &earlier) == 0};
    if (!result->replaces && errno != ENOENT) {
        return report_unwritable(name);
    }
    if (!result->replaces) {
        (void)snprintf(result->path, PATH_MAX, "%s", name);
    } else if (!S_ISREG(earlier.st_mode)) {
        return FAIL("cannot write %s: it is not a regular file", name);
    } else if (access(name, W_OK) != 0 || !realpath(name, result->path)) {
        return report_unwritable(name);
    }

    leftovers *left = cleanup_lock();
    const int file = create_temporary(result);
    left->file = file >= 0 ? result->temporary : NULL;
    cleanup_unlock();
    if (file < 0) {
        return report_unwritable(name);
    }
    if (result->replaces) {
        fchmod(file, earlier.st_mode & 0777); // some file systems have no modes
    }
    result->file = fdopen(file, "wb");
    if (!result->file) {
        report_unwritable(name);
        close(file);
        output_close(result, false);
        return false;
    }
    return true;
}

bool output_write(output *out, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, out->file) == size || report_unwritable(out->name);
}

bool output_close(output *out, bool complete) {
    // Without the sync, a power cut could lose both the earlier file and this one.
    if (complete && (fflush(out->file) != 0 || (out->replaces && fsync(fileno(out->file)) != 0))) {
        complete = report_unwritable(out->name);
    }
    if (out->file && fclose(out->file) != 0 && complete) {
        complete = report_unwritable(out->name);
    }
    leftovers *left = cleanup_lock();
    if (complete && rename(out->temporary, out->path) != 0) {
        complete = report_unwritable(out->name);
    }
    if (!complete) {
        unlink(out->temporary);
    }
    left->file = NULL;
    cleanup_unlock();
    return complete;
}

bool output_save(const char *name, const void *bytes, size_t size) {
    output out;
    return output_open(&out, name) && output_close(&out, output_write(&out, bytes, size));
}
