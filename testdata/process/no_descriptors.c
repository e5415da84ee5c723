// What needs a descriptor behind the scenes fails when there is none, and gives no wrong answer.
#include "children.h"

#include <libproc.h>
#include <mach/mach.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/sysctl.h>

static void check_sysctl() {
    struct timeval boot;
    CHECK_FAILS(sysctlbyname("kern.boottime", &boot, &(size_t){sizeof boot}, nullptr, 0), EMFILE);
    struct kinfo_proc process;
    int mib[] = {CTL_KERN, KERN_PROC, KERN_PROC_PID, getpid()};
    CHECK_FAILS(sysctl(mib, 4, &process, &(size_t){sizeof process}, nullptr, 0), EMFILE);
    struct proc_bsdinfo info;
    CHECK_EQUAL(proc_pidinfo(getpid(), PROC_PIDTBSDINFO, 0, &info, sizeof info), 0);
    CHECK_EQUAL(errno, EMFILE);
    int count;
    CHECK_EQUAL(sysctlbyname("hw.ncpu", &count, &(size_t){sizeof count}, nullptr, 0), 0);
}

static void check_mach() {
    int words[64];
    mach_msg_type_number_t count = 64;
    CHECK_EQUAL(task_info(mach_task_self(), MACH_TASK_BASIC_INFO, words, &count),
                KERN_RESOURCE_SHORTAGE);
    CHECK_EQUAL(host_statistics(mach_host_self(), HOST_VM_INFO, words, &count), KERN_FAILURE);
    CHECK_EQUAL(host_statistics(mach_host_self(), HOST_CPU_LOAD_INFO, words, &count), KERN_FAILURE);
}

static void *wait_for_ever(void *unused) {
    for (;;)
        pause();
}

// A priority is set for every thread or for none.
static void check_priority() {
    int before = getpriority(PRIO_PROCESS, 0);
    CHECK_EQUAL(setpriority(PRIO_PROCESS, 0, before), 0);
    CHECK_EQUAL(pthread_create(&(pthread_t){}, nullptr, wait_for_ever, nullptr), 0);
    CHECK_FAILS(setpriority(PRIO_PROCESS, 0, before + 1), EMFILE);
    CHECK_EQUAL(getpriority(PRIO_PROCESS, 0), before);
}

int main(int argc, char **argv) {
    CHECK_EQUAL(argc, 1);
    CHECK_EQUAL(setrlimit(RLIMIT_NPROC, &(struct rlimit){900, 1000}), 0);
    CHECK_EQUAL(setrlimit(RLIMIT_NOFILE, &(struct rlimit){32, 32}), 0);
    while (dup(STDERR_FILENO) >= 0)
        continue;
    CHECK_EQUAL(sysconf(_SC_CHILD_MAX), 900);
    check_sysctl();
    check_mach();
    check_priority();
    CHECK_FAILS(execvp(argv[0], WORDS(argv[0], "again")), EMFILE);
}
