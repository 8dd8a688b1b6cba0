#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE // NOLINT(bugprone-reserved-identifier): for mkdtemp()
#include "scene/support.h"

#include "support/message.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char warnings[1024];
static char folder[512];

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// Windows' narrow calls do not take UTF-8. The result lasts until the next call.
static const wchar_t *widen(const char *path) {
    static wchar_t wide[4096];
    assert_true(MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, COUNT_OF(wide)));
    return wide;
}

static bool make_scratch_folder(void) {
    (void)snprintf(folder, sizeof folder, "%s\\spangle-test-%lu", getenv("TEMP"),
                   GetCurrentProcessId());
    return mkdir(folder) == 0;
}

void make_folder(const char *path) {
    assert_true(CreateDirectoryW(widen(path), NULL));
}

#define fopen(path, mode) _wfopen(widen(path), *(mode) == 'w' ? L"wb" : L"rb")

// Its nftw() cannot name every file either. `path` has room for MAX_PATH characters.
static bool remove_tree(wchar_t *path) {
    if (!(GetFileAttributesW(path) & FILE_ATTRIBUTE_DIRECTORY)) {
        return DeleteFileW(path);
    }
    const size_t length = wcslen(path);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wcscat(path, L"\\*"), &entry);
    for (bool more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileW(search, &entry)) {
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0) {
            assert_int_equal(wcscpy_s(path + length + 1, MAX_PATH - length - 1, entry.cFileName),
                             0);
            assert_true(remove_tree(path));
        }
    }
    FindClose(search);
    path[length] = L'\0';
    return RemoveDirectoryW(path);
}

static bool remove_scratch_folder(void) {
    wchar_t path[MAX_PATH];
    return wcscpy_s(path, MAX_PATH, widen(folder)) == 0 && remove_tree(path);
}

#else

static bool make_scratch_folder(void) {
    (void)snprintf(folder, sizeof folder, "/tmp/spangle-test-XXXXXX");
    return mkdtemp(folder) != NULL;
}

void make_folder(const char *path) {
    assert_int_equal(mkdir(path, 0700), 0);
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

static bool remove_scratch_folder(void) {
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0;
}

#endif

int open_stage(void **state) {
    (void)state;
    return !make_scratch_folder() || chdir(folder) != 0 || spg_stage_create(NULL, &stage) != SPG_OK;
}

int close_stage(void **state) {
    (void)state;
    spg_stage_destroy(stage);
    return chdir("/") != 0 || !remove_scratch_folder();
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("\n  got:    %s\n  wanted: %s", text, part);
    }
}

const char *format(const char *pattern, ...) {
    static char text[4096];
    va_list arguments;
    va_start(arguments, pattern);
    (void)vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    return text;
}

static void keep_warning(void *user, const char *message) {
    (void)user;
    const size_t length = strlen(warnings);
    (void)snprintf(warnings + length, sizeof warnings - length, "%s\n", message);
}

spg_status try_load(const char *json) {
    static const char *const assets[] = {SHARED_DATA};
    const spg_load_desc desc = {.assets = assets, .asset_count = 1, .warn = keep_warning};
    warnings[0] = '\0';
    return spg_io_load_scene_text(stage, json, strlen(json), &desc);
}

void assert_refused(const char *json, const char *message) {
    clear_message(stage);
    if (try_load(json) == SPG_OK) {
        fail_msg("accepted %s", json);
    }
    assert_contains(spg_stage_error(stage), message);
}

spg_item_state item_at(uint32_t layer, uint32_t index) {
    spg_item_state item = {0};
    uint32_t count = 0;
    assert_ok(spg_items_get(stage, spg_target_layer(spg_layer_at(stage, layer)), index, &item, 1,
                            &count));
    assert_int_equal(count, 1);
    return item;
}

spg_item_state item_when(uint32_t layer, uint32_t index, double time) {
    assert_ok(spg_stage_seek(stage, time));
    return item_at(layer, index);
}

spg_layer_info layer_at(uint32_t layer) {
    spg_layer_info info = {0};
    assert_ok(spg_layer_describe(stage, spg_layer_at(stage, layer), &info));
    return info;
}

spg_color *draw(void) {
    const spg_stage_info info = spg_stage_describe(stage);
    spg_pixels pixels = {
        .width = (uint32_t)info.width, .height = (uint32_t)info.height, .premultiplied = true};
    spg_cpu *cpu = NULL;
    pixels.data = calloc((size_t)pixels.width * pixels.height, 4);
    assert_ok(spg_cpu_create(stage, &(spg_cpu_desc){.threads = 1}, &cpu));
    assert_ok(spg_cpu_render(cpu, &pixels));
    spg_cpu_destroy(cpu);
    return pixels.data;
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) {
        perror(path);
        abort();
    }
    return file;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = open_file(path, "wb");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

void write_png(const char *path, const spg_color *pixels, uint32_t width, uint32_t height) {
    FILE *file = open_file(path, "wb");
    assert_ok(spg_io_write_png(&(spg_page){(const uint8_t *)pixels, width, height}, file));
    assert_int_equal(fclose(file), 0);
}

char *read_whole(const char *path, size_t *size) {
    FILE *file = open_file(path, "rb");
    struct stat about;
    assert_int_equal(fstat(fileno(file), &about), 0);
    char *bytes = calloc(about.st_size + 1, 1);
    assert_int_equal(fread(bytes, 1, about.st_size, file), about.st_size);
    assert_int_equal(fclose(file), 0);
    if (size) {
        *size = about.st_size;
    }
    return bytes;
}

void need_shared_data(void) {
    if (access(SHARED_DATA, R_OK) != 0) {
        assert_null(getenv("CI"));
        print_message("skipped: there is no ../shared/data\n");
        skip();
    }
}
