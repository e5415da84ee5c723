// The task_* calls. The only task that a program can name is its own.
#include "system/mach/image_infos.h"
#include "system/mach/ipc.h"
#include "system/mach/reply.h"
#include "system/mach/thread.h"
#include "system/mach/vm.h"
#include "system/sysctl/host_file.h"
#include "system/threads/threads.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

darwin_kern_return_t darwin_task_threads(darwin_mach_port_t task, darwin_mach_port_t **threads,
                                         unsigned *count) {
    if (task != MACH_TASK_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    // The program frees as much as `count` implies, so the array must have just that size.
    for (size_t capacity = 1;;) {
        if (!(*threads = vm_allocate_array(capacity, sizeof **threads)))
            return DARWIN_KERN_RESOURCE_SHORTAGE;
        size_t size = darwin_page_ceiling(capacity * sizeof **threads);
        *count = capacity = threads_list_ports(*threads, size / sizeof **threads);
        if (darwin_page_ceiling(capacity * sizeof **threads) == size)
            return DARWIN_KERN_SUCCESS;
        darwin_vm_deallocate(task, (uintptr_t)*threads, size);
    }
}

static struct processor_time time_of_live_threads() {
    struct processor_time sum = {};
    darwin_mach_port_t *threads;
    unsigned count;
    if (darwin_task_threads(MACH_TASK_NAME, &threads, &count))
        return sum;
    for (unsigned i = 0; i < count; i++) {
        struct processor_time time = time_of_thread(mach_thread_of_name(threads[i]));
        sum.user += time.user;
        sum.system += time.system;
    }
    darwin_vm_deallocate(MACH_TASK_NAME, (uintptr_t)threads, count * sizeof *threads);
    return sum;
}

static uint64_t nanoseconds_of(struct timeval time) {
    return ((uint64_t)time.tv_sec * 1000000 + time.tv_usec) * 1000;
}

// Darwin's basic information has only this, and programs add the live threads' time themselves.
static struct processor_time time_of_ended_threads(struct processor_time *live) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    *live = time_of_live_threads();
    uint64_t user = nanoseconds_of(usage.ru_utime), system = nanoseconds_of(usage.ru_stime);
    if (user + system <= live->user + live->system)
        return (struct processor_time){};
    uint64_t ended = user + system - live->user - live->system;
    uint64_t ended_system = system > live->system ? system - live->system : 0;
    ended_system = ended_system < ended ? ended_system : ended;
    return (struct processor_time){ended - ended_system, ended_system};
}

static uint64_t bytes_after(const char *status, const char *key) {
    return 1024 * number_after_key(status, key);
}

static bool read_memory_info(struct darwin_task_vm_info *result) {
    char *status = read_host_file(nullptr, "/proc/self/status");
    if (!status)
        return false;
    struct darwin_task_vm_info info = {
        .virtual_size = bytes_after(status, "VmSize:"),
        .page_size = DARWIN_PAGE_SIZE,
        .resident_size = bytes_after(status, "VmRSS:"),
        .resident_size_peak = bytes_after(status, "VmHWM:"),
        .internal = bytes_after(status, "RssAnon:") + bytes_after(status, "RssShmem:"),
        .external = bytes_after(status, "RssFile:"),
        .compressed = bytes_after(status, "VmSwap:"),
        .max_address = (uint64_t)1 << 47,
    };
    free(status);
    // Linux keeps a peak only for the whole.
    info.internal_peak = info.resident_size_peak - info.external;
    info.external_peak = info.external;
    info.compressed_peak = info.compressed;
    info.phys_footprint = info.internal + info.compressed;
    info.ledger_phys_footprint_peak = info.internal_peak + info.compressed;
    *result = info;
    return true;
}

static uint32_t clamped(uint64_t value) { return value < UINT32_MAX ? value : UINT32_MAX; }

static darwin_kern_return_t basic_info(int flavor, void *info, unsigned *count) {
    struct darwin_task_vm_info memory;
    if (!read_memory_info(&memory))
        return DARWIN_KERN_RESOURCE_SHORTAGE;
    struct processor_time live, ended = time_of_ended_threads(&live);
    struct darwin_time_value user = time_value_of(ended.user), system = time_value_of(ended.system);
    if (flavor == DARWIN_MACH_TASK_BASIC_INFO) {
        struct darwin_mach_task_basic_info basic = {
            memory.virtual_size,    memory.resident_size, memory.resident_size_peak, user, system,
            DARWIN_POLICY_TIMESHARE};
        return REPLY_WITH(basic, info, count);
    }
    if (flavor == DARWIN_TASK_BASIC_INFO_32) {
        struct darwin_task_basic_info_32 basic = {
            0,      clamped(memory.virtual_size), clamped(memory.resident_size), user,
            system, DARWIN_POLICY_TIMESHARE};
        return REPLY_WITH(basic, info, count);
    }
    struct darwin_task_basic_info basic = {
        0, memory.virtual_size, memory.resident_size, user, system, DARWIN_POLICY_TIMESHARE};
    return REPLY_WITH(basic, info, count);
}

static darwin_kern_return_t events_info(void *info, unsigned *count) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    struct darwin_task_events_info events = {usage.ru_minflt + usage.ru_majflt, usage.ru_majflt,
                                             .csw = usage.ru_nvcsw + usage.ru_nivcsw};
    return REPLY_WITH(events, info, count);
}

static darwin_kern_return_t thread_times_info(void *info, unsigned *count) {
    struct processor_time live = time_of_live_threads();
    struct darwin_task_thread_times_info times = {time_value_of(live.user),
                                                  time_value_of(live.system)};
    return REPLY_WITH(times, info, count);
}

static darwin_kern_return_t absolute_time_info(void *info, unsigned *count) {
    struct processor_time live, ended = time_of_ended_threads(&live);
    struct darwin_task_absolutetime_info times = {
        mach_nanoseconds_to_ticks(live.user + ended.user),
        mach_nanoseconds_to_ticks(live.system + ended.system), mach_nanoseconds_to_ticks(live.user),
        mach_nanoseconds_to_ticks(live.system)};
    return REPLY_WITH(times, info, count);
}

static darwin_kern_return_t dyld_info(void *info, unsigned *count) {
    struct darwin_task_dyld_info dyld = {(uintptr_t)all_image_infos(),
                                         sizeof(struct all_image_infos),
                                         DARWIN_TASK_DYLD_ALL_IMAGE_INFO_64};
    return reply_with_at_least(offsetof(struct darwin_task_dyld_info, all_image_info_format), &dyld,
                               sizeof dyld, info, count);
}

darwin_kern_return_t darwin_task_info(darwin_mach_port_t task, int flavor, void *info,
                                      unsigned *count) {
    if (task != MACH_TASK_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    if (flavor == arch_task_basic_info_flavor)
        return basic_info(flavor, info, count);
    switch (flavor) {
    case DARWIN_MACH_TASK_BASIC_INFO:
    case DARWIN_TASK_BASIC_INFO_32:
        return basic_info(flavor, info, count);
    case DARWIN_TASK_EVENTS_INFO:
        return events_info(info, count);
    case DARWIN_TASK_THREAD_TIMES_INFO:
        return thread_times_info(info, count);
    case DARWIN_TASK_ABSOLUTETIME_INFO:
        return absolute_time_info(info, count);
    case DARWIN_TASK_DYLD_INFO:
        return dyld_info(info, count);
    case DARWIN_TASK_VM_INFO:
    case DARWIN_TASK_VM_INFO_PURGEABLE: {
        struct darwin_task_vm_info memory;
        if (!read_memory_info(&memory))
            return DARWIN_KERN_RESOURCE_SHORTAGE;
        return reply_with_at_least(offsetof(struct darwin_task_vm_info, phys_footprint), &memory,
                                   sizeof memory, info, count);
    }
    case DARWIN_TASK_AUDIT_TOKEN: {
        uint32_t token[8];
        mach_audit_token(token);
        return REPLY_WITH(token, info, count);
    }
    case DARWIN_TASK_SECURITY_TOKEN: {
        uint32_t token[] = {geteuid(), getegid()};
        return REPLY_WITH(token, info, count);
    }
    case DARWIN_TASK_FLAGS_INFO: {
        uint32_t flags = DARWIN_TF_LP64 | DARWIN_TF_64B_DATA;
        return REPLY_WITH(flags, info, count);
    }
    default:
        return DARWIN_KERN_INVALID_ARGUMENT;
    }
}

darwin_kern_return_t darwin_task_get_special_port(darwin_mach_port_t task, int which,
                                                  darwin_mach_port_t *port) {
    static const darwin_mach_port_t ports[] = {
        [DARWIN_TASK_KERNEL_PORT] = MACH_TASK_NAME,
        [DARWIN_TASK_HOST_PORT] = MACH_HOST_NAME,
        [DARWIN_TASK_NAME_PORT] = MACH_TASK_NAME,
        [DARWIN_TASK_BOOTSTRAP_PORT] = DARWIN_MACH_PORT_NULL,
        [DARWIN_TASK_INSPECT_PORT] = MACH_TASK_NAME,
        [DARWIN_TASK_READ_PORT] = MACH_TASK_NAME,
    };
    if (task != MACH_TASK_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    if (which < DARWIN_TASK_KERNEL_PORT || which > DARWIN_TASK_READ_PORT)
        return DARWIN_KERN_INVALID_ARGUMENT;
    *port = ports[which];
    return DARWIN_KERN_SUCCESS;
}

// A program without a debugger's entitlement gets no other task's port on Darwin either.
darwin_kern_return_t darwin_task_for_pid(darwin_mach_port_t task, pid_t pid,
                                         darwin_mach_port_t *found) {
    bool is_self = task == MACH_TASK_NAME && pid == getpid();
    *found = is_self ? MACH_TASK_NAME : DARWIN_MACH_PORT_NULL;
    return is_self ? DARWIN_KERN_SUCCESS : DARWIN_KERN_FAILURE;
}

darwin_kern_return_t darwin_pid_for_task(darwin_mach_port_t task, pid_t *pid) {
    *pid = task == MACH_TASK_NAME ? getpid() : -1;
    return task == MACH_TASK_NAME ? DARWIN_KERN_SUCCESS : DARWIN_KERN_FAILURE;
}

// What every bootstrap call gives in a task whose bootstrap port is null.
darwin_kern_return_t darwin_bootstrap_look_up() { return DARWIN_MACH_SEND_INVALID_DEST; }
