// sources: tools/replace_file.c
#include "tools/replace_file.h"

#include "unit.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

// The host's fsync is replaced, to make things happen while the temporary file exists.
static int sync_signal, sync_error;

int fsync([[maybe_unused]] int fd) {
    if (sync_signal)
        raise(sync_signal);
    errno = sync_error;
    return sync_error ? -1 : 0;
}

static size_t file_count() {
    glob_t files = {};
    glob("*", 0, nullptr, &files);
    size_t count = files.gl_pathc;
    globfree(&files);
    return count;
}

static void assert_holds_and_remove(const char *path, const char *expected) {
    char contents[16];
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    assert_string_equal(fgets(contents, sizeof contents, file), expected);
    fclose(file);
    assert_int_equal(file_count(), 1);
    unlink(path);
}

TEST(replaces_a_file_with_the_longest_name) {
    char name[NAME_MAX + 1] = "";
    memset(name, 'x', NAME_MAX);
    assert_true(replace_file(name, BYTES("new"), nullptr));
    assert_holds_and_remove(name, "new");
}

TEST(a_disk_that_fills_late_changes_nothing) {
    assert_true(replace_file("file", BYTES("old"), nullptr));
    sync_error = ENOSPC;
    assert_false(replace_file("file", BYTES("new"), nullptr));
    assert_int_equal(errno, ENOSPC);
    sync_error = 0;
    assert_holds_and_remove("file", "old");
}

static size_t files_at_signal;

static void count_files([[maybe_unused]] int number) { files_at_signal = file_count(); }

TEST(a_signal_finds_no_temporary_file) {
    assert_true(replace_file("file", BYTES("old"), nullptr));
    sync_signal = SIGINT;
    sigaction(sync_signal, &(struct sigaction){.sa_handler = count_files}, nullptr);
    assert_true(replace_file("file", BYTES("new"), nullptr));
    sync_signal = 0;
    assert_int_equal(files_at_signal, 1);
    assert_holds_and_remove("file", "new");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replaces_a_file_with_the_longest_name),
        cmocka_unit_test(a_disk_that_fills_late_changes_nothing),
        cmocka_unit_test(a_signal_finds_no_temporary_file),
    };
    char folder[] = "/tmp/replace_file.XXXXXX";
    if (!mkdtemp(folder) || chdir(folder))
        return EXIT_FAILURE;
    return cmocka_run_group_tests(tests, nullptr, nullptr) || rmdir(folder);
}
