// What Mach tells of the task, its threads and the host.
#include "check.h"

#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <mach/mach.h>
#include <pthread.h>
#include <sys/sysctl.h>
#include <time.h>
#include <unistd.h>

#define SELF mach_task_self()

#define GET(call, object, flavor, info) \
    do { \
        mach_msg_type_number_t count_ = sizeof(info) / sizeof(natural_t); \
        CHECK_EQUAL(call(object, flavor, (int *)&(info), &count_), 0); \
        CHECK_EQUAL(count_, sizeof(info) / sizeof(natural_t)); \
    } while (0)

enum { WORK_MICROSECONDS = 20000 };

static long microseconds(time_value_t user, time_value_t system) {
    return (user.seconds + system.seconds) * 1000000L + user.microseconds + system.microseconds;
}

static void *work(void *unused) {
    while (clock_gettime_nsec_np(CLOCK_THREAD_CPUTIME_ID) < (WORK_MICROSECONDS + 1000) * 1000L)
        continue;
    return nullptr;
}

static void check_task_memory() {
    enum { SIZE = 32 << 20 };
    mach_task_basic_info_data_t before, after;
    GET(task_info, SELF, MACH_TASK_BASIC_INFO, before);
    vm_address_t block = 0;
    CHECK_EQUAL(vm_allocate(SELF, &block, SIZE, VM_FLAGS_ANYWHERE), 0);
    memset((void *)block, 1, SIZE);
    GET(task_info, SELF, MACH_TASK_BASIC_INFO, after);
    CHECK(after.resident_size > before.resident_size + SIZE / 2);
    CHECK(after.virtual_size >= after.resident_size && after.resident_size_max >= SIZE / 2);

    task_basic_info_data_t basic;
    task_vm_info_data_t memory;
    task_events_info_data_t events;
    GET(task_info, SELF, TASK_BASIC_INFO, basic);
    GET(task_info, SELF, TASK_VM_INFO, memory);
    GET(task_info, SELF, TASK_EVENTS_INFO, events);
    CHECK(basic.resident_size > SIZE / 2 && memory.phys_footprint > SIZE / 2 && events.faults > 0);
    CHECK_EQUAL(memory.page_size, vm_page_size);

    mach_msg_type_number_t count = TASK_VM_INFO_REV1_COUNT;
    memory.min_address = 77;
    CHECK_EQUAL(task_info(SELF, TASK_VM_INFO, (int *)&memory, &count), 0);
    CHECK(count == TASK_VM_INFO_REV1_COUNT && memory.min_address == 77);
    count = 1;
    CHECK_EQUAL(task_info(SELF, TASK_BASIC_INFO, (int *)&basic, &count), KERN_INVALID_ARGUMENT);
}

static void check_times() {
    pthread_t worker;
    CHECK(pthread_create(&worker, nullptr, work, nullptr) == 0 &&
          pthread_join(worker, nullptr) == 0);
    work(nullptr);
    task_basic_info_data_t ended;
    task_thread_times_info_data_t live;
    thread_basic_info_data_t own;
    GET(thread_info, mach_thread_self(), THREAD_BASIC_INFO, own);
    GET(task_info, SELF, TASK_THREAD_TIMES_INFO, live);
    GET(task_info, SELF, TASK_BASIC_INFO, ended);
    long own_time = microseconds(own.user_time, own.system_time);
    long ended_time = microseconds(ended.user_time, ended.system_time);
    long live_time = microseconds(live.user_time, live.system_time);
    CHECK(own_time >= WORK_MICROSECONDS && own.run_state == TH_STATE_RUNNING);
    CHECK(live_time >= own_time && ended_time >= WORK_MICROSECONDS / 2);
    CHECK(live_time + ended_time <=
          (long)clock_gettime_nsec_np(CLOCK_PROCESS_CPUTIME_ID) / 1000 + 2);
}

static semaphore_t started;

static void *idle(void *unused) {
    pthread_setname_np("idler");
    semaphore_signal(started);
    for (;;)
        pause();
}

static void check_threads() {
    pthread_t idler;
    CHECK_EQUAL(semaphore_create(SELF, &started, SYNC_POLICY_FIFO, 0), 0);
    CHECK(pthread_create(&idler, nullptr, idle, nullptr) == 0 && semaphore_wait(started) == 0);
    thread_act_array_t threads;
    mach_msg_type_number_t count;
    CHECK(task_threads(SELF, &threads, &count) == 0 && count == 2);
    CHECK(threads[0] == mach_thread_self() && threads[1] == pthread_mach_thread_np(idler));

    thread_identifier_info_data_t identity;
    thread_extended_info_data_t extended;
    thread_basic_info_data_t basic;
    uint64_t id;
    CHECK_EQUAL(thread_suspend(threads[1]), 0);
    GET(thread_info, threads[1], THREAD_IDENTIFIER_INFO, identity);
    GET(thread_info, threads[1], THREAD_EXTENDED_INFO, extended);
    GET(thread_info, threads[1], THREAD_BASIC_INFO, basic);
    CHECK(pthread_threadid_np(idler, &id) == 0 && identity.thread_id == id);
    CHECK_STRING(extended.pth_name, "idler");
    CHECK(basic.suspend_count == 1 && basic.run_state == TH_STATE_WAITING);
    CHECK_EQUAL(vm_deallocate(SELF, (vm_address_t)threads, count * sizeof *threads), 0);

    task_t task;
    int pid;
    CHECK(task_for_pid(SELF, getpid(), &task) == 0 && pid_for_task(task, &pid) == 0);
    CHECK_EQUAL(pid, getpid());
    CHECK_EQUAL(task_for_pid(SELF, getppid(), &task), KERN_FAILURE);
}

struct all_image_infos {
    uint32_t version, count;
    struct {
        const void *header;
        const char *path;
        uintptr_t date;
    } *images;
    void *notifier;
    char detached, libsystem_initialized;
    void *fields[9], *self;
};

static void check_image_list() {
    task_dyld_info_data_t dyld;
    GET(task_info, SELF, TASK_DYLD_INFO, dyld);
    const struct all_image_infos *infos = (void *)dyld.all_image_info_addr;
    CHECK(infos->libsystem_initialized && infos->self == infos);
    CHECK(dlopen("/usr/lib/libobjc.A.dylib", RTLD_NOW));
    CHECK_EQUAL(infos->count, _dyld_image_count());
    for (uint32_t i = 0; i < infos->count; i++) {
        CHECK(infos->images[i].header == _dyld_get_image_header(i));
        CHECK_STRING(infos->images[i].path, _dyld_get_image_name(i));
    }
}

static void check_policies() {
    thread_precedence_policy_data_t policy = {5};
    mach_msg_type_number_t count = THREAD_PRECEDENCE_POLICY_COUNT;
    thread_t self = mach_thread_self();
    CHECK_EQUAL(thread_policy_set(self, THREAD_PRECEDENCE_POLICY, (int *)&policy, count), 0);
    for (int round = 0; round < 2; round++) {
        boolean_t wants_default = round == 0;
        CHECK_EQUAL(thread_policy_get(self, THREAD_PRECEDENCE_POLICY, (int *)&policy, &count,
                                      &wants_default),
                    0);
        CHECK_EQUAL(policy.importance, wants_default ? 0 : 5);
    }
    CHECK_EQUAL(thread_policy_set(self, THREAD_TIME_CONSTRAINT_POLICY, (int *)&policy, count),
                KERN_INVALID_ARGUMENT);
    CHECK_EQUAL(
        thread_policy_set(self, THREAD_STANDARD_POLICY, nullptr, THREAD_STANDARD_POLICY_COUNT), 0);
}

static void check_host() {
    host_basic_info_data_t basic;
    uint64_t memory;
    GET(host_info, mach_host_self(), HOST_BASIC_INFO, basic);
    CHECK_EQUAL(sysctlbyname("hw.memsize", &memory, &(size_t){sizeof memory}, nullptr, 0), 0);
    CHECK(basic.max_mem == memory && basic.avail_cpus == sysconf(_SC_NPROCESSORS_ONLN));

    vm_statistics64_data_t pages;
    vm_statistics_data_t narrow;
    host_cpu_load_info_data_t load;
    GET(host_statistics64, mach_host_self(), HOST_VM_INFO64, pages);
    GET(host_statistics, mach_host_self(), HOST_VM_INFO, narrow);
    GET(host_statistics, mach_host_self(), HOST_CPU_LOAD_INFO, load);
    uint64_t total =
        pages.free_count + pages.active_count + pages.inactive_count + pages.wire_count;
    CHECK(pages.free_count > 0 && narrow.free_count > 0 && total * vm_page_size > memory / 2);
    CHECK(load.cpu_ticks[CPU_STATE_USER] > 0);

    natural_t processors;
    processor_cpu_load_info_t loads;
    mach_msg_type_number_t count;
    CHECK_EQUAL(host_processor_info(mach_host_self(), PROCESSOR_CPU_LOAD_INFO, &processors,
                                    (processor_info_array_t *)&loads, &count),
                0);
    CHECK(processors == (natural_t)basic.max_cpus && count == processors * CPU_STATE_MAX);
    CHECK(loads[processors - 1].cpu_ticks[CPU_STATE_IDLE] > 0);

    kernel_version_t version;
    CHECK(host_kernel_version(mach_host_self(), version) == 0 && strstr(version, "Darwin Kernel"));
}

int main() {
    check_task_memory();
    check_times();
    check_threads();
    check_image_list();
    check_policies();
    check_host();
}
