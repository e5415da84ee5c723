#include "system/sysctl/facts.h"

#include "arch/arch.h"
#include "arch/processor.h"
#include "arch/ticks.h"
#include "mydyld/loader.h"
#include "system/core/presented_version.h"
#include "system/memory/mapping.h"
#include "system/sysctl/abi.h"
#include "system/sysctl/host_file.h"
#include "system/sysctl/sysctl.h"

#include <ctype.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <unistd.h>

int usable_processor_count() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : get_nprocs();
}

static struct sysinfo host_totals() {
    struct sysinfo totals = {};
    sysinfo(&totals);
    return totals;
}

uint64_t physical_memory_size() {
    struct sysinfo totals = host_totals();
    return darwin_page_floor((uint64_t)totals.totalram * totals.mem_unit);
}

// Linux lists a processor's caches as level 1 data, level 1 instructions, level 2 and level 3.
static int64_t cache_size(int index) {
    char path[64];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu0/cache/index%d/size", index);
    return host_file_number(path, "") * 1024;
}

static int64_t cpu_frequency() {
    int64_t kilohertz =
        host_file_number("/sys/devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq", "");
    return kilohertz ? kilohertz * 1000 : host_file_number("/proc/cpuinfo", "cpu MHz") * 1000000;
}

static int64_t hard_limit(int resource) {
    struct rlimit limit = {};
    getrlimit(resource, &limit);
    return MIN(limit.rlim_max, INT_MAX);
}

int64_t fact_number(enum fact fact) {
    switch (fact) {
    case FACT_PROCESSORS:
        return usable_processor_count();
    case FACT_MEMORY:
        return physical_memory_size();
    case FACT_FREE_PAGES:
        return host_file_number("/proc/meminfo", "MemFree") * 1024 / DARWIN_PAGE_SIZE;
    case FACT_CACHE_LINE:
        return MAX(sysconf(_SC_LEVEL1_DCACHE_LINESIZE), 64);
    case FACT_L1_DATA:
        return cache_size(0);
    case FACT_L1_INSTRUCTIONS:
        return cache_size(1);
    case FACT_L2:
        return cache_size(2);
    case FACT_L3:
        return cache_size(3);
    case FACT_CPU_FREQUENCY:
        return cpu_frequency();
    case FACT_TICK_FREQUENCY:
        return mach_nanoseconds_to_ticks(1000000000);
    case FACT_PROCESS_LIMIT:
        return host_file_number("/proc/sys/kernel/threads-max", "");
    case FACT_USER_PROCESS_LIMIT:
        return MIN(hard_limit(RLIMIT_NPROC), fact_number(FACT_PROCESS_LIMIT));
    case FACT_FILE_LIMIT:
        return MIN(host_file_number("/proc/sys/fs/file-max", ""), INT_MAX);
    case FACT_PROCESS_FILE_LIMIT:
        return hard_limit(RLIMIT_NOFILE);
    case FACT_LISTEN_LIMIT:
        return host_file_number("/proc/sys/net/core/somaxconn", "");
    case FACT_STACK_TOP:
        return (intptr_t)loader_program()->stack_top;
    default:
        return 0;
    }
}

static const char *fixed_text(enum fact fact) {
    switch (fact) {
    case FACT_SYSTEM_NAME:
        return "Darwin";
    case FACT_KERNEL_RELEASE:
        return PRESENTED_KERNEL_RELEASE;
    case FACT_KERNEL_VERSION:
        return "Darwin Kernel Version " PRESENTED_KERNEL_RELEASE
               ": mydyld; root:xnu-11417.121.6/RELEASE_" ARCH_KERNEL_NAME;
    case FACT_PRODUCT_VERSION:
        return PRESENTED_PRODUCT_VERSION;
    case FACT_BUILD:
        return PRESENTED_BUILD;
    case FACT_MACHINE:
        return ARCH_NAME;
    case FACT_MODEL:
        return "VirtualMac2,1";
    case FACT_LEVEL_NAME:
        return "Standard";
    case FACT_STANDARD_PATH:
        return DARWIN_STANDARD_PATH;
    default:
        return nullptr;
    }
}

static int reply_cpu_brand(struct reply *reply) {
    char *processors = read_host_file(nullptr, "/proc/cpuinfo");
    const char *name = text_after_key(processors, "model name");
    char brand[64] = ARCH_NAME " processor"; // Linux gives most ARM processors no name
    if (*name)
        snprintf(brand, sizeof brand, "%.*s", (int)strcspn(name, "\n"), name);
    free(processors);
    return reply_text(reply, brand);
}

static int reply_network_name(struct reply *reply, enum fact fact) {
    struct utsname names;
    uname(&names);
    if (fact == FACT_HOST_NAME)
        return reply_text(reply, names.nodename);
    return reply_text(reply, strcmp(names.domainname, "(none)") == 0 ? "" : names.domainname);
}

static int reply_boot_uuid(struct reply *reply) {
    char *text = read_host_file(nullptr, "/proc/sys/kernel/random/boot_id");
    if (!text)
        return DARWIN_ENOENT;
    for (char *letter = text; *letter; letter++)
        *letter = *letter == '\n' ? '\0' : toupper(*letter);
    int error = reply_text(reply, text);
    free(text);
    return error;
}

static int reply_boot_time(struct reply *reply) {
    struct darwin_timeval boot = {.tv_sec = host_file_number("/proc/stat", "btime")};
    return reply_bytes(reply, &boot, sizeof boot);
}

static int reply_load(struct reply *reply) {
    struct sysinfo totals = host_totals();
    struct darwin_loadavg load = {.fscale = DARWIN_FSCALE};
    for (int i = 0; i < 3; i++)
        load.ldavg[i] = totals.loads[i] * DARWIN_FSCALE >> SI_LOAD_SHIFT;
    return reply_bytes(reply, &load, sizeof load);
}

static int reply_swap(struct reply *reply) {
    struct sysinfo totals = host_totals();
    struct darwin_xsw_usage swap = {
        .xsu_total = (uint64_t)totals.totalswap * totals.mem_unit,
        .xsu_avail = (uint64_t)totals.freeswap * totals.mem_unit,
        .xsu_pagesize = DARWIN_PAGE_SIZE,
    };
    swap.xsu_used = swap.xsu_total - swap.xsu_avail;
    return reply_bytes(reply, &swap, sizeof swap);
}

// Memory, then each level of cache. We present each processor as a core with two levels of its own.
static int reply_cache_levels(struct reply *reply, enum fact fact) {
    uint64_t sizes[10] = {physical_memory_size(), fact_number(FACT_L1_DATA), fact_number(FACT_L2),
                          fact_number(FACT_L3)};
    uint64_t all = usable_processor_count(), sharers[10] = {all, 1, 1, sizes[3] ? all : 0};
    return reply_bytes(reply, fact == FACT_CACHE_SIZES ? sizes : sharers, sizeof sizes);
}

int reply_fact(struct reply *reply, enum fact fact) {
    static const struct darwin_clockinfo clock_rate = {
        .hz = 100, .tick = 10000, .stathz = 100, .profhz = 100};
    switch (fact) {
    case FACT_CPU_BRAND:
        return reply_cpu_brand(reply);
    case FACT_HOST_NAME:
    case FACT_DOMAIN_NAME:
        return reply_network_name(reply, fact);
    case FACT_BOOT_UUID:
        return reply_boot_uuid(reply);
    case FACT_BOOT_TIME:
        return reply_boot_time(reply);
    case FACT_CLOCK_RATE:
        return reply_bytes(reply, &clock_rate, sizeof clock_rate);
    case FACT_LOAD:
        return reply_load(reply);
    case FACT_SWAP:
        return reply_swap(reply);
    case FACT_CACHE_SIZES:
    case FACT_CACHE_SHARING:
        return reply_cache_levels(reply, fact);
    default:
        return reply_text(reply, fixed_text(fact));
    }
}
