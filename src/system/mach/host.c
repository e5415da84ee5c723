// The host_* calls, from the same facts as sysctl and from /proc.
#include "system/mach/info_abi.h"
#include "system/mach/reply.h"
#include "system/mach/vm.h"
#include "system/sysctl/host_file.h"
#include "system/sysctl/sysctl.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

static int sysctl_integer(const char *name) {
    int value = 0;
    darwin_sysctlbyname(name, &value, &(size_t){sizeof value}, nullptr, 0);
    return value;
}

darwin_kern_return_t darwin_host_page_size([[maybe_unused]] darwin_mach_port_t host, size_t *size) {
    *size = DARWIN_PAGE_SIZE;
    return DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_host_kernel_version(darwin_mach_port_t host, char *version) {
    if (host != MACH_HOST_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    darwin_sysctlbyname("kern.version", version, &(size_t){DARWIN_KERNEL_VERSION_MAX}, nullptr, 0);
    return DARWIN_KERN_SUCCESS;
}

static darwin_kern_return_t basic_info(void *info, unsigned *count) {
    const uint64_t size_limit = 0x80000000;
    uint64_t memory = physical_memory_size();
    struct darwin_host_basic_info basic = {
        .max_cpus = sysctl_integer("hw.ncpu"),
        .avail_cpus = sysctl_integer("hw.activecpu"),
        .memory_size = memory < size_limit ? memory : size_limit,
        .cpu_type = sysctl_integer("hw.cputype"),
        .cpu_subtype = sysctl_integer("hw.cpusubtype"),
        .physical_cpu = sysctl_integer("hw.physicalcpu"),
        .physical_cpu_max = sysctl_integer("hw.physicalcpu_max"),
        .logical_cpu = sysctl_integer("hw.logicalcpu"),
        .logical_cpu_max = sysctl_integer("hw.logicalcpu_max"),
        .max_mem = memory,
    };
    return reply_with_at_least(offsetof(struct darwin_host_basic_info, cpu_threadtype), &basic,
                               sizeof basic, info, count);
}

// Here a count that is too small is a plain failure.
static darwin_kern_return_t host_result(darwin_kern_return_t reply) {
    return reply ? DARWIN_KERN_FAILURE : DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_host_info(darwin_mach_port_t host, int flavor, void *info,
                                      unsigned *count) {
    static const struct darwin_host_sched_info scheduling = {.min_timeout = 10, .min_quantum = 10};
    static const struct darwin_host_priority_info priorities = {80, 80, 64, 31, 0, 0, 0, 79};
    if (host != MACH_HOST_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    switch (flavor) {
    case DARWIN_HOST_BASIC_INFO:
        return host_result(basic_info(info, count));
    case DARWIN_HOST_SCHED_INFO:
        return host_result(REPLY_WITH(scheduling, info, count));
    case DARWIN_HOST_PRIORITY_INFO:
        return host_result(REPLY_WITH(priorities, info, count));
    default:
        return DARWIN_KERN_INVALID_ARGUMENT;
    }
}

static uint32_t pages_after(const char *text, const char *key) {
    return number_after_key(text, key) * 1024 / DARWIN_PAGE_SIZE;
}

// Inactive pages are what could be had besides the free ones, and wired pages what is left over.
static bool read_memory_statistics(struct darwin_vm_statistics64 *result) {
    char *memory = read_host_file(nullptr, "/proc/meminfo");
    char *events = read_host_file(nullptr, "/proc/vmstat");
    struct darwin_vm_statistics64 statistics = {
        .free_count = pages_after(memory, "MemFree:"),
        .active_count = pages_after(memory, "Active:") + pages_after(memory, "Inactive(anon):"),
        .inactive_count =
            pages_after(memory, "Inactive(file):") + pages_after(memory, "SReclaimable:"),
        .reactivations = number_after_key(events, "pgactivate "),
        .pageins = pages_after(events, "pgpgin "),
        .pageouts = pages_after(events, "pgpgout "),
        .faults = number_after_key(events, "pgfault "),
        .swapins = number_after_key(events, "pswpin "),
        .swapouts = number_after_key(events, "pswpout "),
        .external_page_count = pages_after(memory, "Cached:"),
        .internal_page_count = pages_after(memory, "AnonPages:"),
    };
    uint32_t total = pages_after(memory, "MemTotal:");
    uint32_t counted = statistics.free_count + statistics.active_count + statistics.inactive_count;
    statistics.wire_count = total > counted ? total - counted : 0;
    *result = statistics;
    bool was_read = memory;
    free(memory);
    free(events);
    return was_read;
}

static darwin_kern_return_t memory_info_32(void *info, unsigned *count) {
    struct darwin_vm_statistics64 wide;
    if (!read_memory_statistics(&wide))
        return DARWIN_KERN_FAILURE;
    struct darwin_vm_statistics narrow = {wide.free_count,
                                          wide.active_count,
                                          wide.inactive_count,
                                          wide.wire_count,
                                          .reactivations = wide.reactivations,
                                          wide.pageins,
                                          wide.pageouts,
                                          wide.faults};
    return reply_with_at_least(offsetof(struct darwin_vm_statistics, purgeable_count), &narrow,
                               sizeof narrow, info, count);
}

// Both systems count 100 ticks a second. `label` is that of a line of /proc/stat.
static struct darwin_processor_cpu_load_info ticks_of(const char *statistics, const char *label) {
    static const uint8_t state_of_column[] = {DARWIN_CPU_STATE_USER,   DARWIN_CPU_STATE_NICE,
                                              DARWIN_CPU_STATE_SYSTEM, DARWIN_CPU_STATE_IDLE,
                                              DARWIN_CPU_STATE_IDLE,   DARWIN_CPU_STATE_SYSTEM,
                                              DARWIN_CPU_STATE_SYSTEM};
    struct darwin_processor_cpu_load_info load = {};
    char *column = (char *)text_after_key(statistics, label);
    for (size_t i = 0; i < sizeof state_of_column; i++)
        load.cpu_ticks[state_of_column[i]] += strtoull(column, &column, 10);
    return load;
}

static darwin_kern_return_t processor_load_info(void *info, unsigned *count) {
    char *statistics = read_host_file(nullptr, "/proc/stat");
    if (!statistics)
        return DARWIN_KERN_FAILURE;
    struct darwin_processor_cpu_load_info load = ticks_of(statistics, "cpu ");
    free(statistics);
    return REPLY_WITH(load, info, count);
}

// The Mach factor is how much of a processor a new thread could expect.
static darwin_kern_return_t load_info(void *info, unsigned *count) {
    double averages[3] = {}, processors = usable_processor_count();
    getloadavg(averages, 3);
    struct darwin_host_load_info load;
    for (int i = 0; i < 3; i++) {
        double idle = processors - averages[i];
        load.avenrun[i] = DARWIN_LOAD_SCALE * averages[i];
        load.mach_factor[i] =
            DARWIN_LOAD_SCALE * (idle >= 1 ? idle : processors / (averages[i] + 1));
    }
    return REPLY_WITH(load, info, count);
}

darwin_kern_return_t darwin_host_statistics(darwin_mach_port_t host, int flavor, void *info,
                                            unsigned *count) {
    if (host != MACH_HOST_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    switch (flavor) {
    case DARWIN_HOST_LOAD_INFO:
        return host_result(load_info(info, count));
    case DARWIN_HOST_VM_INFO:
        return host_result(memory_info_32(info, count));
    case DARWIN_HOST_CPU_LOAD_INFO:
        return host_result(processor_load_info(info, count));
    default:
        return DARWIN_KERN_INVALID_ARGUMENT;
    }
}

darwin_kern_return_t darwin_host_statistics64(darwin_mach_port_t host, int flavor, void *info,
                                              unsigned *count) {
    if (host != MACH_HOST_NAME || flavor != DARWIN_HOST_VM_INFO64)
        return darwin_host_statistics(host, flavor, info, count);
    struct darwin_vm_statistics64 statistics;
    if (!read_memory_statistics(&statistics))
        return DARWIN_KERN_FAILURE;
    return host_result(reply_with_at_least(offsetof(struct darwin_vm_statistics64, decompressions),
                                           &statistics, sizeof statistics, info, count));
}

// The processors are those that this process may run on, as for hw.ncpu.
static bool list_loads(struct darwin_processor_cpu_load_info *loads, unsigned count) {
    cpu_set_t usable;
    bool knows_which = sched_getaffinity(0, sizeof usable, &usable) == 0;
    char *statistics = read_host_file(nullptr, "/proc/stat");
    if (!statistics)
        return false;
    for (unsigned number = 0; count && number < CPU_SETSIZE; number++) {
        if (knows_which && !CPU_ISSET(number, &usable))
            continue;
        char label[16];
        snprintf(label, sizeof label, "cpu%u ", number);
        *loads++ = ticks_of(statistics, label);
        count--;
    }
    free(statistics);
    return true;
}

static void list_processors(struct darwin_processor_basic_info *processors, unsigned count) {
    int type = sysctl_integer("hw.cputype"), subtype = sysctl_integer("hw.cpusubtype");
    for (unsigned i = 0; i < count; i++)
        processors[i] = (struct darwin_processor_basic_info){type, subtype, true, i, i == 0};
}

darwin_kern_return_t darwin_host_processor_info(darwin_mach_port_t host, int flavor,
                                                unsigned *processor_count, void **info,
                                                unsigned *word_count) {
    if (host != MACH_HOST_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    bool is_load = flavor == DARWIN_PROCESSOR_CPU_LOAD_INFO;
    if (!is_load && flavor != DARWIN_PROCESSOR_BASIC_INFO)
        return DARWIN_KERN_INVALID_ARGUMENT;
    size_t size = is_load ? sizeof(struct darwin_processor_cpu_load_info)
                          : sizeof(struct darwin_processor_basic_info);
    unsigned count = usable_processor_count();
    if (!(*info = vm_allocate_array(count, size)))
        return DARWIN_KERN_RESOURCE_SHORTAGE;
    if (!is_load) {
        list_processors(*info, count);
    } else if (!list_loads(*info, count)) {
        darwin_vm_deallocate(MACH_TASK_NAME, (uintptr_t)*info, count * size);
        return DARWIN_KERN_FAILURE;
    }
    *processor_count = count;
    *word_count = count * size / sizeof(uint32_t);
    return DARWIN_KERN_SUCCESS;
}
