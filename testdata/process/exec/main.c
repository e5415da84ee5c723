// The exec family, on each kind of file that case.sh makes.
#include "../children.h"

#define RUN(...) OUTPUT_OF(CHECK_EQUAL(__VA_ARGS__, 0))

static void check_forms() {
    setenv("SHOW", "1", 1);
    CHECK_STRING(RUN(execv("bin/show", WORDS("-name", "--help", ""))), "[-name][--help][]{SHOW=1}");
    CHECK_STRING(RUN(execl("bin/show", "a", "b", nullptr)), "[a][b]{SHOW=1}");
    CHECK_STRING(RUN(execle("bin/show", "a", nullptr, WORDS("SHOW=2"))), "[a]{SHOW=2}");
    unsetenv("SHOW");
    CHECK_STRING(RUN(execvP("show", "/missing:bin", WORDS("a"))), "[a]");
    setenv("PATH", "/missing:bin:/usr/bin:/bin", 1);
    CHECK_STRING(RUN(execlp("show", "a", nullptr)), "[a]");
    CHECK_STRING(RUN(execvp("bare", WORDS("a", "b"))), "bin/bare b\n");
    CHECK_STRING(RUN(execvp("echo", WORDS("echo", "Linux"))), "Linux\n");

    static char *many[20001];
    for (int i = 0; i < 20000; i++)
        many[i] = "x";
    CHECK_STRING(RUN(execv("bin/show", many)), "20000");
}

static void check_scripts() {
    CHECK_STRING(RUN(execl("bin/script", "name", "c", nullptr)), "[bin/show][a][b][bin/script][c]");
    CHECK_STRING(RUN(execl("bin/through-env", "name", nullptr)), "[show][a][bin/through-env]");
}

static void check_failures() {
    static const struct {
        const char *path;
        int error;
    } files[] = {
        {"missing", ENOENT},          {"bin", EACCES},
        {"bin/show/x", ENOTDIR},      {"bin/forbidden", EACCES},
        {"bin/bare", ENOEXEC},        {"bin/library", ENOEXEC},
        {"bin/truncated", EBADMACHO}, {"bin/powerpc", EBADARCH},
        {"bin/orphan", ENOENT},       {"loop", ELOOP},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        CHECK_FAILS(execl(files[i].path, "name", nullptr), files[i].error);
        CHECK_EQUAL(posix_spawn(nullptr, files[i].path, nullptr, nullptr, WORDS("name"), nullptr),
                    files[i].error);
    }
    CHECK_FAILS(execlp("forbidden", "name", nullptr), EACCES);
    CHECK_EQUAL(posix_spawnp(nullptr, "missing", nullptr, nullptr, WORDS("name"), nullptr), ENOENT);
}

int main(int argc, char **argv) {
    if (argc > 1)
        return execv(argv[1], argv + 1);
    check_forms();
    check_scripts();
    check_failures();
}
