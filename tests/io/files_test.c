// Which files a scene may read, and scene files as people save them.
#define _XOPEN_SOURCE 700
#include "scene/support.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char opened[1024];

static void note_opening(void *user, const char *path) {
    (void)user;
    const size_t length = strlen(opened);
    (void)snprintf(opened + length, sizeof opened - length, "%s;", path);
}

static spg_status load_with_table(const char *table, const char *assets) {
    write_text("../scene/s.json", format("{\"layers\": [{\"data\": \"%s\"}]}", table));
    opened[0] = '\0';
    return spg_io_load_scene(stage, "../scene/s.json",
                             &(spg_load_desc){.assets = &assets,
                                              .asset_count = assets != NULL,
                                              .opening = note_opening});
}

TEST(a_scene_reads_only_regular_files_in_its_folders) {
    static const char *const folders[] = {"scene", "scene/deep", "scene-2", "current"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        make_folder(folders[i]);
        write_text(format("%s/t.csv", folders[i]), "a\n1\n");
    }
    assert_int_equal(chdir("current"), 0);
#ifdef _WIN32
    assert_ok(load_with_table("DEEP\\\\T.csv", NULL));
    assert_ok(spg_io_load_scene(stage, "..\\scene\\s.json", NULL));
    char absolute[512];
    assert_non_null(_fullpath(absolute, "../scene-2/t.csv", sizeof absolute));
    for (char *at = absolute; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    assert_int_equal(load_with_table(absolute, NULL), SPG_ERROR_IO);
    assert_ok(load_with_table(absolute, "..\\SCENE-2\\"));
    assert_int_equal(load_with_table("NUL", NULL), SPG_ERROR_IO);
    assert_status(load_with_table("//./t.csv", NULL), SPG_ERROR_IO, "another machine");
#else
    assert_int_equal(symlink("../scene-2/t.csv", "../scene/link.csv"), 0);
    assert_int_equal(mkfifo("../scene/pipe.csv", 0600), 0);
    assert_ok(load_with_table("link.csv", "../scene-2"));
#endif

    assert_ok(load_with_table("deep/t.csv", NULL));
    assert_contains(opened, "../scene/s.json;../scene/deep/t.csv;");
    assert_ok(load_with_table("../current/t.csv", NULL));
    assert_ok(load_with_table("../scene-2/t.csv", "../scene-2"));
    static const char *const cases[][2] = {
        {"../scene-2/t.csv", "../scene/s.json: layers[0].data: \"../scene-2/t.csv\": lies outside"},
#ifndef _WIN32
        {"link.csv", "--assets"},
        {"pipe.csv", "is not a regular file"},
#endif
        {"deep", "is not a regular file"},
        {"missing.csv", "No such file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(load_with_table(cases[i][0], NULL), SPG_ERROR_IO);
        assert_contains(spg_stage_error(stage), cases[i][1]);
        assert_contains(opened, cases[i][0]);
    }
}

TEST(a_file_past_the_limit_is_refused_unread) {
    write_text("huge.json", "");
    assert_int_equal(truncate("huge.json", SPG_MAX_FILE_BYTES + 1L), 0);
    assert_int_equal(spg_io_load_scene(stage, "huge.json", NULL), SPG_ERROR_LIMIT);
    assert_contains(spg_stage_error(stage), "huge.json: is past the limit of 1073741824 bytes");
}

TEST(a_byte_order_mark_crlf_and_any_script_load) {
    write_text("größe 50%.JSON", "[{\"größe\": 2.5}]");
    write_text("星.json",
               "\xef\xbb\xbf{\r\n\"layers\": [{\"name\": \"étoiles\", \"color\": \"DarkRed\",\r\n"
               "\"data\": \"größe 50%.JSON\", \"size\": {\"column\": \"größe\"}}]}\r\n");
    assert_ok(spg_io_load_scene(stage, "星.json", NULL));
    assert_string_equal(layer_at(0).name, "étoiles");
    assert_near(item_at(0, 0).size, 2.5, 0);
    assert_int_equal(item_at(0, 0).color, rgba(139, 0, 0, 255));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_scene_reads_only_regular_files_in_its_folders),
        STAGE_TEST(a_file_past_the_limit_is_refused_unread),
        STAGE_TEST(a_byte_order_mark_crlf_and_any_script_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
