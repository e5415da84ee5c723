// setjmp and ucontext: registers, masks, and the bounds of the buffers.
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#include <concurrency.h>
#include <setjmp.h>
#include <signal.h>
#include <ucontext.h>

static struct {
    jmp_buf buffer;
    int canary;
} guarded = {.canary = 77};

static void test_masks() {
    const int first = sigmask(SIGUSR1) | sigmask(SIGSEGV), second = sigmask(SIGINT);
    sigsetmask(first);
    int value = setjmp(guarded.buffer);
    if (value == 0) {
        sigsetmask(second);
        longjmp(guarded.buffer, 0);
    }
    CHECK(value == 1 && sigblock(0) == first && guarded.canary == 77);

    value = _setjmp(guarded.buffer);
    if (value == 0) {
        sigsetmask(second);
        _longjmp(guarded.buffer, -5);
    }
    CHECK(value == -5 && sigblock(0) == second);

    for (volatile int saves = 0; saves < 2; saves++) {
        sigjmp_buf buffer;
        sigsetmask(first);
        if (sigsetjmp(buffer, saves) == 0) {
            sigsetmask(second);
            siglongjmp(buffer, 1);
        }
        CHECK_EQUAL(sigblock(0), saves ? first : second);
    }
    sigsetmask(0);
}

// Keeps many values of both kinds alive across the call, which puts them in preserved registers.
__attribute__((noinline)) static void juggle(long seed, void (*call)()) {
    volatile long whole = seed;
    volatile double real = seed;
    long a = whole, b = whole, c = whole, d = whole, e = whole, f = whole, g = whole, h = whole;
    double p = real, q = real, r = real, s = real, t = real, u = real, v = real, w = real;
    call();
    CHECK(a == whole && b == whole && c == whole && d == whole && e == whole && f == whole &&
          g == whole && h == whole);
    CHECK(p == real && q == real && r == real && s == real && t == real && u == real && v == real &&
          w == real);
}

static void jump_back() { _longjmp(guarded.buffer, 1); }

static void jump_out_of_juggling() {
    if (_setjmp(guarded.buffer) == 0)
        juggle(2, jump_back);
}

static ucontext_t outer, inner;
static alignas(16) char stack[65536];
static int steps;

static void to_outer() { CHECK_EQUAL(swapcontext(&inner, &outer), 0); }
static void to_inner() { CHECK_EQUAL(swapcontext(&outer, &inner), 0); }

static void coroutine(int a, int b, int c, int d, int e, int f) {
    char *frame = __builtin_frame_address(0);
    CHECK(frame > stack && frame < stack + sizeof stack && (uintptr_t)frame % 16 == 0);
    CHECK(a == 1 && b == -2 && c == 3 && d == 4 && e == 5 && f == 6);
    CHECK_EQUAL(sigblock(0), sigmask(SIGHUP));
    steps++;
    juggle(3, to_outer);
    steps++;
}

static void prepare(ucontext_t *link) {
    CHECK_EQUAL(getcontext(&inner), 0);
    inner.uc_stack = (stack_t){stack, sizeof stack - 4};
    inner.uc_link = link;
    inner.uc_sigmask = sigmask(SIGHUP);
}

static void do_nothing() {}

static void end_without_link() {
    prepare(nullptr);
    makecontext(&inner, do_nothing, 0);
    setcontext(&inner);
    _exit(1);
}

static void test_contexts() {
    prepare(&outer);
    makecontext(&inner, (void (*)())coroutine, 6, 1, -2, 3, 4, 5, 6);
    juggle(4, to_inner);
    CHECK(steps == 1 && sigblock(0) == 0);
    juggle(5, to_inner);
    CHECK_EQUAL(steps, 2);

    CHECK_EQUAL(getcontext(&outer), 0);
    if (++steps < 5)
        setcontext(&outer);
    CHECK_EQUAL(steps, 5);
    CHECK_EQUAL(outcome_of(end_without_link), 0);
}

int main() {
    test_masks();
    juggle(1, jump_out_of_juggling);
    test_contexts();
}
