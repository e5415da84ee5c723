// Streams between threads and processes.
// flags: -fno-builtin
#include <check.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 4, LINES = 2000 };

static FILE *shared;
static int ends[2];
static char line[64];

static void *write_lines(void *name) {
    for (int i = 0; i < LINES; i++) {
        fprintf(shared, "%s %s\n", (char *)name, (char *)name);
        flockfile(shared);
        fputs(name, shared);
        putc_unlocked(' ', shared);
        fprintf(shared, "%s\n", (char *)name);
        funlockfile(shared);
    }
    return nullptr;
}

static void lines_stay_whole() {
    pthread_t threads[THREADS];
    char *names[THREADS] = {"a", "bb", "ccc", "dddd"}, other[64];
    for (int i = 0; i < THREADS; i++)
        CHECK_EQUAL(pthread_create(&threads[i], nullptr, write_lines, names[i]), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], nullptr);
    CHECK_EQUAL(fseek(shared, 0, SEEK_SET), 0);
    int count = 0;
    for (; fscanf(shared, "%s %s", line, other) == 2; count++)
        CHECK_STRING(line, other);
    CHECK_EQUAL(count, 2 * THREADS * LINES);
}

static void *open_and_lock(void *unused) {
    FILE *stream = fopen("/dev/null", "w");
    CHECK(ftrylockfile(stream) == 0 && fclose(stream) == 0);
    return unused;
}

static void closing_frees_the_lock() {
    pthread_t thread;
    open_and_lock(nullptr);
    CHECK(pthread_create(&thread, nullptr, open_and_lock, nullptr) == 0 &&
          pthread_join(thread, nullptr) == 0);
}

static void *hold_lock(void *unused) {
    flockfile(shared);
    CHECK_EQUAL(write(ends[1], "", 1), 1);
    pause();
    return unused;
}

static int status_of(pid_t child) {
    int status;
    CHECK_EQUAL(waitpid(child, &status, 0), child);
    return status;
}

static void print_last_words() { fputs(" and last", shared); }

static void child_gets_locks_and_flushes_at_exit() {
    pthread_t thread;
    shared = fopen("file", "w");
    CHECK(pipe(ends) == 0 && pthread_create(&thread, nullptr, hold_lock, nullptr) == 0);
    CHECK(read(ends[0], line, 1) == 1 && ftrylockfile(shared) != 0);
    pid_t child = fork();
    if (child == 0) {
        atexit(print_last_words);
        fputs("first", shared);
        exit(0);
    }
    CHECK_EQUAL(status_of(child), 0);
    CHECK_STRING(fgets(line, sizeof line, fopen("file", "r")), "first and last");
}

static void commands() {
    FILE *reader = popen("echo hello; exit 3", "r");
    CHECK_STRING(fgets(line, sizeof line, reader), "hello\n");
    CHECK_EQUAL(pclose(reader), 3 << 8);
    // The first would never see the end of its input if the second had inherited the pipe.
    FILE *writer = popen("cat > copy", "w"), *both = popen("read word; echo $word$word", "r+");
    CHECK(fputs("text", writer) >= 0 && pclose(writer) == 0);
    CHECK(fputs("ab\n", both) >= 0);
    CHECK_STRING(fgets(line, sizeof line, both), "abab\n");
    CHECK_EQUAL(pclose(both), 0);
    reader = fopen("copy", "r");
    CHECK_EQUAL(pclose(reader), -1);
    CHECK_STRING(fgets(line, sizeof line, reader), "text");
    CHECK(!popen("true", "x") && errno == EINVAL);
}

static void writable_format_may_not_count() {
    pid_t child = fork();
    if (child == 0) {
        char *format = strcpy(line + 32, "%n");
        int count;
        close(STDERR_FILENO);
        _exit(snprintf(line, 32, format, &count));
    }
    int status = status_of(child);
    CHECK(WIFSIGNALED(status));
}

int main() {
    shared = tmpfile();
    commands();
    writable_format_may_not_count();
    lines_stay_whole();
    closing_frees_the_lock();
    child_gets_locks_and_flushes_at_exit();
}
