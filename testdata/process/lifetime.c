// Exit handlers, fork handlers, daemon and the environment.
#include "children.h"

#include <pthread.h>
#include <time.h>

int __cxa_atexit(void (*)(void *), void *, void *);
void __cxa_finalize(void *);
int _tlv_atexit(void (*)(void *), void *);

static void say(void *text) { fputs(text, stdout); }
static void say_a() { say("a"); }
static void say_b() { say("b"); }
static void say_now() { write(STDOUT_FILENO, "q", 1); }
static void add_another() {
    say("+");
    atexit(say_b);
}

static void exit_with_every_kind() {
    const char *captured = "block";
    atexit(say_a);
    atexit(add_another);
    atexit_b(^{
        say((void *)captured);
    });
    __cxa_atexit(say, "c", nullptr);
    _tlv_atexit(say, "thread ");
    exit(0);
}

static void finalize_one_owner() {
    static char first, second;
    __cxa_atexit(say, "1", &first);
    __cxa_atexit(say, "2", &second);
    __cxa_atexit(say, "3", &first);
    __cxa_finalize(&first);
    say("|");
    exit(0);
}

static void count_down(void *number) {
    static long expected = 99;
    CHECK_EQUAL(number, expected--);
    if (!number)
        say("all");
}

static void exit_with_many() {
    for (long number = 0; number < 100; number++)
        __cxa_atexit(count_down, (void *)number, nullptr);
    exit(0);
}

static void check_exit() {
    CHECK_STRING(OUTPUT_OF(exit_with_many()), "all");
    CHECK_STRING(OUTPUT_OF(exit_with_every_kind()), "thread cblock+ba");
    CHECK_STRING(OUTPUT_OF(finalize_one_owner()), "31|2");
    CHECK_STRING(OUTPUT_OF(atexit(say_now); say("lost"); _Exit(0)), "");
    CHECK_STRING(OUTPUT_OF(atexit(say_a); at_quick_exit(say_now); quick_exit(0)), "q");
    CHECK_EQUAL(IN_CHILD(exit(0x1ff)), W_EXITCODE(0xff, 0));
}

static char events[16];
static void prepare_1() { strcat(events, "1"); }
static void prepare_2() { strcat(events, "2"); }
static void parent_1() { strcat(events, "p"); }
static void parent_2() { strcat(events, "P"); }
static void child_1() { strcat(events, "c"); }
static void child_2() { strcat(events, "C"); }

static void check_fork_handlers() {
    CHECK_EQUAL(pthread_atfork(prepare_1, parent_1, child_1), 0);
    CHECK_EQUAL(pthread_atfork(nullptr, nullptr, nullptr), 0);
    CHECK_EQUAL(pthread_atfork(prepare_2, parent_2, child_2), 0);
    CHECK_EQUAL(IN_CHILD(CHECK_STRING(events, "21cC"); CHECK(pthread_main_np())), 0);
    CHECK_STRING(events, "21pP");
    pid_t child = vfork(); // NOLINT(bugprone-unsafe-functions)
    if (child == 0)
        _exit(3);
    CHECK_EQUAL(status_of(child), W_EXITCODE(3, 0));
    CHECK_STRING(events, "21pP");
}

static void report_as_daemon() {
    int report = dup(STDOUT_FILENO);
    CHECK_EQUAL(daemon(0, 0), 0);
    write(STDOUT_FILENO, "lost", 4);
    dprintf(report, "%s %d", getcwd(nullptr, 0), getsid(0) == getpid());
}

static void check_environment() {
    CHECK_EQUAL(setenv("NAME", "one", 0), 0);
    CHECK_EQUAL(setenv("NAME", "two", 0), 0);
    CHECK_STRING(getenv("NAME"), "one");
    CHECK_STRING(getenv("NAME=ignored"), "one");
    CHECK(!getenv("NAM"));
    CHECK_FAILS(setenv("A=B", "", 1), EINVAL);
    CHECK_FAILS(setenv("", "", 1), EINVAL);
    CHECK_FAILS(unsetenv("A=B"), EINVAL);
    CHECK_FAILS(putenv("NAME"), EINVAL);

    static char entry[] = "NAME=old";
    CHECK_EQUAL(putenv(entry), 0);
    memcpy(entry + 5, "new", 3);
    CHECK_STRING(getenv("NAME"), "new");

    environ = WORDS("A=1", "B=2", "A=3");
    CHECK_STRING(getenv("A"), "1");
    CHECK_EQUAL(unsetenv("A"), 0);
    CHECK_STRING(environ[0], "B=2");
    CHECK(!environ[1]);
    environ = nullptr;
    CHECK(!getenv("B"));
    CHECK_EQUAL(setenv("TZ", "EAST-3", 1), 0);
    CHECK_STRING(environ[0], "TZ=EAST-3");
    CHECK_EQUAL(localtime(&(time_t){})->tm_hour, 3);
}

int main() {
    check_exit();
    CHECK_STRING(OUTPUT_OF(report_as_daemon()), "/ 1");
    check_fork_handlers();
    check_environment();
}
