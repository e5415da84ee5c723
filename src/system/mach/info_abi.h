// What Mach tells of a task, a thread and the host.
// sdk: mach/mach.h
#pragma once

#include "system/mach/abi.h"

enum { DARWIN_SYSTEM_CLOCK = 0, DARWIN_CALENDAR_CLOCK = 1 };
enum { DARWIN_CLOCK_GET_TIME_RES = 1, DARWIN_TIME_RELATIVE = 1 };
enum { DARWIN_POLICY_TIMESHARE = 1 };

enum {
    DARWIN_TASK_KERNEL_PORT = 1,
    DARWIN_TASK_HOST_PORT = 2,
    DARWIN_TASK_NAME_PORT = 3,
    DARWIN_TASK_BOOTSTRAP_PORT = 4,
    DARWIN_TASK_INSPECT_PORT = 5,
    DARWIN_TASK_READ_PORT = 6,
};

enum {
    DARWIN_TASK_ABSOLUTETIME_INFO = 1,
    DARWIN_TASK_EVENTS_INFO = 2,
    DARWIN_TASK_THREAD_TIMES_INFO = 3,
    DARWIN_TASK_BASIC_INFO_32 = 4,
    DARWIN_TASK_SECURITY_TOKEN = 13,
    DARWIN_TASK_AUDIT_TOKEN = 15,
    DARWIN_TASK_DYLD_INFO = 17,
    DARWIN_MACH_TASK_BASIC_INFO = 20,
    DARWIN_TASK_VM_INFO = 22,
    DARWIN_TASK_VM_INFO_PURGEABLE = 23,
    DARWIN_TASK_FLAGS_INFO = 28,
};

enum { DARWIN_TASK_DYLD_ALL_IMAGE_INFO_64 = 1 };
enum { DARWIN_TF_LP64 = 1, DARWIN_TF_64B_DATA = 2 };

enum {
    DARWIN_THREAD_BASIC_INFO = 3,
    DARWIN_THREAD_IDENTIFIER_INFO = 4,
    DARWIN_THREAD_EXTENDED_INFO = 5,
};

enum {
    DARWIN_TH_STATE_RUNNING = 1,
    DARWIN_TH_STATE_STOPPED = 2,
    DARWIN_TH_STATE_WAITING = 3,
    DARWIN_TH_STATE_UNINTERRUPTIBLE = 4,
};

enum { DARWIN_SWITCH_OPTION_WAIT = 2 };

enum { DARWIN_HOST_BASIC_INFO = 1, DARWIN_HOST_SCHED_INFO = 3, DARWIN_HOST_PRIORITY_INFO = 5 };

enum {
    DARWIN_HOST_LOAD_INFO = 1,
    DARWIN_HOST_VM_INFO = 2,
    DARWIN_HOST_CPU_LOAD_INFO = 3,
    DARWIN_HOST_VM_INFO64 = 4,
};

enum { DARWIN_PROCESSOR_BASIC_INFO = 1, DARWIN_PROCESSOR_CPU_LOAD_INFO = 2 };
enum { DARWIN_LOAD_SCALE = 1000, DARWIN_KERNEL_VERSION_MAX = 512 };

enum {
    DARWIN_CPU_STATE_USER = 0,
    DARWIN_CPU_STATE_SYSTEM = 1,
    DARWIN_CPU_STATE_IDLE = 2,
    DARWIN_CPU_STATE_NICE = 3,
    DARWIN_CPU_STATE_MAX = 4,
};

struct darwin_time_value {
    int seconds, microseconds;
};

#pragma pack(push, 4)

struct darwin_task_basic_info_32 {
    int suspend_count;
    uint32_t virtual_size, resident_size;
    struct darwin_time_value user_time, system_time;
    int policy;
};

struct darwin_task_basic_info {
    int suspend_count;
    uint64_t virtual_size, resident_size;
    struct darwin_time_value user_time, system_time;
    int policy;
};

struct darwin_mach_task_basic_info {
    uint64_t virtual_size, resident_size, resident_size_max;
    struct darwin_time_value user_time, system_time;
    int policy, suspend_count;
};

struct darwin_task_events_info {
    int faults, pageins, unchecked_counts[5], csw;
};

struct darwin_task_thread_times_info {
    struct darwin_time_value user_time, system_time;
};

struct darwin_task_absolutetime_info {
    uint64_t total_user, total_system, threads_user, threads_system;
};

struct darwin_task_dyld_info {
    uint64_t all_image_info_addr, all_image_info_size;
    int all_image_info_format;
};

struct darwin_task_vm_info {
    uint64_t virtual_size;
    int region_count, page_size;
    uint64_t resident_size, resident_size_peak, device, device_peak;
    uint64_t internal, internal_peak, external, external_peak;
    uint64_t unchecked_purgeable[5];
    uint64_t compressed, compressed_peak, compressed_lifetime;
    uint64_t phys_footprint, min_address, max_address;
    int64_t ledger_phys_footprint_peak;
    uint32_t unchecked_ledgers[49];
};

struct darwin_host_basic_info {
    int max_cpus, avail_cpus;
    uint32_t memory_size;
    int cpu_type, cpu_subtype, cpu_threadtype;
    int physical_cpu, physical_cpu_max, logical_cpu, logical_cpu_max;
    uint64_t max_mem;
};

#pragma pack(pop)

struct darwin_thread_basic_info {
    struct darwin_time_value user_time, system_time;
    int cpu_usage, policy, run_state, flags, suspend_count, sleep_time;
};

struct darwin_thread_identifier_info {
    uint64_t thread_id, thread_handle, dispatch_qaddr;
};

struct darwin_thread_extended_info {
    uint64_t pth_user_time, pth_system_time;
    int32_t pth_cpu_usage, pth_policy, pth_run_state, pth_flags, pth_sleep_time;
    int32_t pth_curpri, pth_priority, pth_maxpriority;
    char pth_name[64];
};

struct darwin_host_sched_info {
    int min_timeout, min_quantum;
};

struct darwin_host_priority_info {
    int kernel_priority, system_priority, server_priority, user_priority;
    int depress_priority, idle_priority, minimum_priority, maximum_priority;
};

struct darwin_host_load_info {
    int avenrun[3], mach_factor[3];
};

struct darwin_processor_cpu_load_info {
    unsigned cpu_ticks[DARWIN_CPU_STATE_MAX];
};

struct darwin_processor_basic_info {
    int cpu_type, cpu_subtype, running, slot_num, is_main;
};

struct darwin_vm_statistics {
    uint32_t free_count, active_count, inactive_count, wire_count;
    uint32_t zero_fill_count, reactivations, pageins, pageouts, faults, cow_faults, lookups, hits;
    uint32_t purgeable_count, purges, speculative_count;
};

struct darwin_vm_statistics64 {
    uint32_t free_count, active_count, inactive_count, wire_count;
    uint64_t zero_fill_count, reactivations, pageins, pageouts, faults, cow_faults, lookups, hits;
    uint64_t purges;
    uint32_t purgeable_count, speculative_count;
    uint64_t decompressions, compressions, swapins, swapouts;
    uint32_t compressor_page_count, throttled_count, external_page_count, internal_page_count;
    uint64_t total_uncompressed_pages_in_compressor;
};
