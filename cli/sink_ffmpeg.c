// Video, through a pipe to the ffmpeg program. No shell is involved.
#include "cleanup.h"
#include "report.h"
#include "sink.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_ARGUMENTS 64

#ifdef __APPLE__
#define HOW_TO_INSTALL "brew install ffmpeg"
extern char **environ; // which no header there declares
#else
#define HOW_TO_INSTALL "sudo apt install ffmpeg"
#endif

typedef struct command_line {
    char words[1024];
    char file[PATH_MAX + 8];
    char *arguments[MAX_ARGUMENTS];
} command_line;

static void build_command(const sink *out, command_line *line) {
    const int worst = out->format->ffmpeg.worst_level;
    const long level =
        lround(worst + (out->format->ffmpeg.best_level - worst) * (out->quality / 100.0));
    (void)snprintf(line->words, sizeof line->words,
                   "ffmpeg -hide_banner -nostdin -loglevel error -xerror -y -f rawvideo "
                   "-pixel_format rgba -video_size %ux%u -framerate %u/%u -i pipe:0 %s %ld",
                   out->width, out->height, out->fps.frames, out->fps.seconds,
                   out->format->ffmpeg.arguments, level);
    int count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(line->words, " ", &rest); word && count < MAX_ARGUMENTS - 2;
         word = strtok_r(NULL, " ", &rest)) {
        line->arguments[count++] = word;
    }
    // The prefix keeps a colon or a dash in the name from meaning anything.
    (void)snprintf(line->file, sizeof line->file, "file:%s", out->file.temporary);
    line->arguments[count++] = line->file;
    line->arguments[count] = NULL;
}

// Returns 0 or an error number.
static int spawn(sink *out, int input, int errors) {
    command_line line;
    build_command(out, &line);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    leftovers *left = cleanup_lock();
    const int error =
        posix_spawnp(&out->child, "ffmpeg", &actions, &attributes, line.arguments, environ);
    left->child = error ? 0 : out->child;
    cleanup_unlock();
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

// No other thread starts a program, so none can inherit the ends before they are marked.
static bool open_pipe(int ends[2], int status_flags) {
    bool done = pipe(ends) == 0;
    for (int i = 0; done && i < 2; i++) {
        done =
            fcntl(ends[i], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[i], F_SETFL, status_flags) == 0;
    }
    return done;
}

static bool open_ffmpeg(sink *out) {
    if (!output_open(&out->file, out->name)) {
        return false;
    }
    (void)signal(SIGCHLD, SIG_DFL); // if it were ignored, ffmpeg's status would be lost
    // Its messages are read only once it has ended, so a full pipe must not block it.
    int frames[2] = {-1, -1};
    int errors[2] = {-1, -1};
    const bool piped = open_pipe(frames, 0) && open_pipe(errors, O_NONBLOCK);
    const int error = piped ? spawn(out, frames[0], errors[1]) : errno;
    close(frames[0]);
    close(errors[1]);
    out->to_child = frames[1];
    out->from_child = errors[0];
    if (!error) {
#ifdef F_SETPIPE_SZ
        fcntl(out->to_child, F_SETPIPE_SZ, 1 << 20); // fewer wake-ups; a refusal does no harm
#endif
        return true;
    }
    if (error == ENOENT) {
        report("%s needs the ffmpeg program, which is not on PATH. Get it with `" HOW_TO_INSTALL
               "` or from https://ffmpeg.org/download.html, or write .webp, .apng, .gif or .png",
               out->format->title);
    } else {
        report("cannot start ffmpeg: %s", strerror(error));
    }
    close(out->to_child);
    close(out->from_child);
    return output_close(&out->file, false);
}

static bool prepare_frame(const sink *out, const frame *picture, packet *result) {
    (void)result;
    return !out->format->subsampled || out->opaque || frame_bleed(picture);
}

// The cause of a failure is ffmpeg's to tell, once it has ended.
static bool write_ffmpeg(sink *out, uint32_t index, packet pixels) {
    (void)index;
    out->child_refused = !packet_send(pixels, out->to_child);
    return !out->child_refused;
}

// Keeps the child as a zombie until it is forgotten, so that an interrupt never kills a stranger.
static siginfo_t await_child(pid_t child) {
    siginfo_t end = {0};
    while (waitid(P_PID, (id_t)child, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
    }
    cleanup_lock()->child = 0;
    cleanup_unlock();
    waitpid(child, NULL, 0);
    return end;
}

static bool check_child(const sink *out, const siginfo_t *end) {
    char said[2048];
    ssize_t length = read(out->from_child, said, sizeof said);
    while (length > 0 && said[length - 1] == '\n') {
        length--;
    }
    // Some versions exit with 0 after failing to finish the file, so any message is a failure too.
    if (length > 0) {
        return FAIL("cannot write %s: ffmpeg failed:\n%.*s", out->name, (int)length, said);
    }
    if (end->si_code != CLD_EXITED) {
        return FAIL("cannot write %s: ffmpeg died: %s", out->name, strsignal(end->si_status));
    }
    return (end->si_status == 0 && !out->child_refused) ||
           FAIL("cannot write %s: ffmpeg ended early, with status %d", out->name, end->si_status);
}

static bool close_ffmpeg(sink *out, bool complete) {
    const bool abandoned = !complete && !out->child_refused;
    if (abandoned) {
        kill(out->child, SIGKILL);
    }
    close(out->to_child);
    const siginfo_t end = await_child(out->child);
    complete = !abandoned && check_child(out, &end);
    close(out->from_child);
    return output_close(&out->file, complete);
}

const writer ffmpeg_writer = {open_ffmpeg, prepare_frame, write_ffmpeg, close_ffmpeg};
