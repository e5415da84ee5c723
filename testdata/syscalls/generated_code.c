// Code that a JIT writes can reach the kernel and the thread's slots.
#include "check.h"

#include <fcntl.h>
#include <libkern/OSCacheControl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

// Words that would be instructions to rewrite, were they not data.
#define CONSTANT 0xd53bd060d4001001

#ifdef __arm64__
static const uint32_t call_getpid[] = {0xd2800290, 0xd4001001, 0xd65f03c0}; // mov x16; svc; ret
static const uint32_t read_slot_0[] = {0xd53bd069, 0xf9400120, 0xd65f03c0}; // mrs x9; ldr; ret
static const uint64_t load_constant[] = {0xd65f03c058000040, CONSTANT};     // ldr x0, +8; ret
#else
static const uint8_t call_getpid[] = {0xb8, 20, 0, 0, 2, 0x0f, 0x05, 0xc3};
static const uint8_t read_slot_0[] = {0x65, 0x48, 0x8b, 0x04, 0x25, 0, 0, 0, 0, 0xc3};
static const uint64_t load_constant[] = {0xc300000001058b48, CONSTANT};
#endif

static uint64_t run_in_jit_memory(const void *code, size_t size) {
    void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE | PROT_EXEC,
                        MAP_PRIVATE | MAP_ANON | MAP_JIT, -1, 0);
    pthread_jit_write_protect_np(0);
    memcpy(memory, code, size);
    pthread_jit_write_protect_np(1);
    sys_icache_invalidate(memory, size);
    return ((uint64_t (*)())memory)();
}

static uint64_t run_once_protected(const void *code, size_t size) {
    void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    memcpy(memory, code, size);
    CHECK_EQUAL(mprotect(memory, size, PROT_READ | PROT_EXEC), 0);
    sys_icache_invalidate(memory, size);
    CHECK_FAILS(read(open("/dev/zero", O_RDONLY), memory, 1), EFAULT); // it is still protected
    return ((uint64_t (*)())memory)();
}

static void *check_with(void *runner) {
    uint64_t (*run)(const void *, size_t) = runner;
    CHECK_EQUAL(run(call_getpid, sizeof call_getpid), getpid());
    CHECK_EQUAL(run(read_slot_0, sizeof read_slot_0), pthread_self());
    CHECK_EQUAL(run(load_constant, sizeof load_constant), CONSTANT);
    return nullptr;
}

int main() {
    check_with(run_once_protected);
    pthread_t thread;
    CHECK_EQUAL(pthread_create(&thread, nullptr, check_with, run_in_jit_memory), 0);
    CHECK_EQUAL(pthread_join(thread, nullptr), 0);
}
