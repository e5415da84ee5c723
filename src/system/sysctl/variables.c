#include "system/sysctl/variables.h"

#include "arch/arch.h"
#include "arch/processor.h"
#include "system/core/translate.h"
#include "system/process/process.h"
#include "system/sysctl/abi.h"
#include "system/sysctl/facts.h"
#include "system/sysctl/sysctl.h"

#include <sys/param.h>

enum format { INT = 4, QUAD = 8, BYTES };

struct variable {
    char name[36];
    uint8_t number; // 0 if only its name is fixed
    uint8_t format;
    uint8_t fact;
    int constant;
};

#define CONSTANT(value) FACT_CONSTANT, value

static const struct variable variables[] = {
    {"kern.ostype", DARWIN_KERN_OSTYPE, BYTES, FACT_SYSTEM_NAME},
    {"kern.osrelease", DARWIN_KERN_OSRELEASE, BYTES, FACT_KERNEL_RELEASE},
    {"kern.osrevision", DARWIN_KERN_OSREV, INT, CONSTANT(199506)},
    {"kern.version", DARWIN_KERN_VERSION, BYTES, FACT_KERNEL_VERSION},
    {"kern.osversion", DARWIN_KERN_OSVERSION, BYTES, FACT_BUILD},
    {"kern.osproductversion", 0, BYTES, FACT_PRODUCT_VERSION},
    {"kern.maxproc", DARWIN_KERN_MAXPROC, INT, FACT_PROCESS_LIMIT},
    {"kern.maxprocperuid", DARWIN_KERN_MAXPROCPERUID, INT, FACT_USER_PROCESS_LIMIT},
    {"kern.maxfiles", DARWIN_KERN_MAXFILES, INT, FACT_FILE_LIMIT},
    {"kern.maxfilesperproc", DARWIN_KERN_MAXFILESPERPROC, INT, FACT_PROCESS_FILE_LIMIT},
    {"kern.argmax", DARWIN_KERN_ARGMAX, INT, CONSTANT(DARWIN_ARGUMENT_LIMIT)},
    {"kern.securelevel", DARWIN_KERN_SECURELVL, INT, CONSTANT(0)},
    {"kern.hostname", DARWIN_KERN_HOSTNAME, BYTES, FACT_HOST_NAME},
    {"kern.nisdomainname", DARWIN_KERN_NISDOMAINNAME, BYTES, FACT_DOMAIN_NAME},
    {"kern.hostid", DARWIN_KERN_HOSTID, INT, CONSTANT(0)},
    {"kern.clockrate", DARWIN_KERN_CLOCKRATE, BYTES, FACT_CLOCK_RATE},
    {"kern.posix1version", DARWIN_KERN_POSIX1, INT, CONSTANT(200112)},
    {"kern.ngroups", DARWIN_KERN_NGROUPS, INT, CONSTANT(DARWIN_GROUP_LIMIT)},
    {"kern.job_control", DARWIN_KERN_JOB_CONTROL, INT, CONSTANT(1)},
    {"kern.saved_ids", DARWIN_KERN_SAVED_IDS, INT, CONSTANT(1)},
    {"kern.boottime", DARWIN_KERN_BOOTTIME, BYTES, FACT_BOOT_TIME},
    {"kern.bootsessionuuid", 0, BYTES, FACT_BOOT_UUID},
    {"kern.usrstack64", DARWIN_KERN_USRSTACK64, QUAD, FACT_STACK_TOP},
    {"kern.safeboot", DARWIN_KERN_SAFEBOOT, INT, CONSTANT(0)},
    {"kern.hv_support", 0, INT, CONSTANT(0)},
    {"kern.ipc.somaxconn", 0, INT, FACT_LISTEN_LIMIT},

    {"hw.machine", DARWIN_HW_MACHINE, BYTES, FACT_MACHINE},
    {"hw.model", DARWIN_HW_MODEL, BYTES, FACT_MODEL},
    {"hw.byteorder", DARWIN_HW_BYTEORDER, INT, CONSTANT(1234)},
    {"hw.ncpu", DARWIN_HW_NCPU, INT, FACT_PROCESSORS},
    {"hw.activecpu", DARWIN_HW_AVAILCPU, INT, FACT_PROCESSORS},
    {"hw.physicalcpu", 0, INT, FACT_PROCESSORS},
    {"hw.physicalcpu_max", 0, INT, FACT_PROCESSORS},
    {"hw.logicalcpu", 0, INT, FACT_PROCESSORS},
    {"hw.logicalcpu_max", 0, INT, FACT_PROCESSORS},
    {"hw.packages", 0, INT, CONSTANT(1)},
    {"hw.cputype", 0, INT, CONSTANT(ARCH_HOST_CPU_TYPE)},
    {"hw.cpusubtype", 0, INT, CONSTANT(ARCH_HOST_CPU_SUBTYPE)},
    {"hw.cpufamily", 0, INT, CONSTANT(0)}, // CPUFAMILY_UNKNOWN
    {"hw.cpusubfamily", 0, INT, CONSTANT(0)},
    {"hw.cpu64bit_capable", 0, INT, CONSTANT(1)},
    {"hw.vectorunit", DARWIN_HW_VECTORUNIT, INT, CONSTANT(1)},
    {"hw.optional.floatingpoint", 0, INT, CONSTANT(1)},
    {"hw.memsize", DARWIN_HW_MEMSIZE, QUAD, FACT_MEMORY},
    {"hw.memsize_usable", 0, QUAD, FACT_MEMORY},
    {"hw.physmem", DARWIN_HW_PHYSMEM, INT, FACT_MEMORY},
    {"hw.usermem", DARWIN_HW_USERMEM, INT, FACT_MEMORY},
    {"hw.pagesize", 0, QUAD, CONSTANT(DARWIN_PAGE_SIZE)},
    {"hw.pagesize32", 0, QUAD, CONSTANT(DARWIN_PAGE_SIZE)},
    {"hw.cachelinesize", 0, QUAD, FACT_CACHE_LINE},
    {"hw.l1icachesize", 0, QUAD, FACT_L1_INSTRUCTIONS},
    {"hw.l1dcachesize", 0, QUAD, FACT_L1_DATA},
    {"hw.l2cachesize", 0, QUAD, FACT_L2},
    {"hw.l3cachesize", 0, QUAD, FACT_L3},
    {"hw.cachesize", 0, BYTES, FACT_CACHE_SIZES},
    {"hw.cacheconfig", 0, BYTES, FACT_CACHE_SHARING},
    {"hw.cpufrequency", 0, QUAD, FACT_CPU_FREQUENCY},
    {"hw.cpufrequency_max", 0, QUAD, FACT_CPU_FREQUENCY},
    {"hw.tbfrequency", 0, QUAD, FACT_TICK_FREQUENCY},
    {"hw.nperflevels", 0, INT, CONSTANT(1)},
    {"hw.perflevel0.name", 0, BYTES, FACT_LEVEL_NAME},
    {"hw.perflevel0.physicalcpu", 0, INT, FACT_PROCESSORS},
    {"hw.perflevel0.physicalcpu_max", 0, INT, FACT_PROCESSORS},
    {"hw.perflevel0.logicalcpu", 0, INT, FACT_PROCESSORS},
    {"hw.perflevel0.logicalcpu_max", 0, INT, FACT_PROCESSORS},
    {"hw.perflevel0.l1icachesize", 0, INT, FACT_L1_INSTRUCTIONS},
    {"hw.perflevel0.l1dcachesize", 0, INT, FACT_L1_DATA},
    {"hw.perflevel0.l2cachesize", 0, INT, FACT_L2},
    {"hw.perflevel0.cpusperl2", 0, INT, CONSTANT(1)},
    // The fixed numbers of these predate the 64-bit variables.
    {"hw.pagesize_compat", DARWIN_HW_PAGESIZE, INT, CONSTANT(DARWIN_PAGE_SIZE)},
    {"hw.cachelinesize_compat", DARWIN_HW_CACHELINE, INT, FACT_CACHE_LINE},
    {"hw.l1icachesize_compat", DARWIN_HW_L1ICACHESIZE, INT, FACT_L1_INSTRUCTIONS},
    {"hw.l1dcachesize_compat", DARWIN_HW_L1DCACHESIZE, INT, FACT_L1_DATA},
    {"hw.l2cachesize_compat", DARWIN_HW_L2CACHESIZE, INT, FACT_L2},
    {"hw.l3cachesize_compat", DARWIN_HW_L3CACHESIZE, INT, FACT_L3},
    {"hw.cpufrequency_compat", DARWIN_HW_CPU_FREQ, INT, FACT_CPU_FREQUENCY},
    {"hw.tbfrequency_compat", DARWIN_HW_TB_FREQ, INT, FACT_TICK_FREQUENCY},

    {"machdep.cpu.brand_string", 0, BYTES, FACT_CPU_BRAND},
    {"machdep.cpu.core_count", 0, INT, FACT_PROCESSORS},
    {"machdep.cpu.thread_count", 0, INT, FACT_PROCESSORS},
    {"machdep.cpu.cores_per_package", 0, INT, FACT_PROCESSORS},
    {"machdep.cpu.logical_per_package", 0, INT, FACT_PROCESSORS},

    {"vm.loadavg", DARWIN_VM_LOADAVG, BYTES, FACT_LOAD},
    {"vm.swapusage", DARWIN_VM_SWAPUSAGE, BYTES, FACT_SWAP},
    {"vm.pagesize", 0, INT, CONSTANT(DARWIN_PAGE_SIZE)},
    {"vm.page_free_count", 0, INT, FACT_FREE_PAGES},

    {"user.cs_path", DARWIN_USER_CS_PATH, BYTES, FACT_STANDARD_PATH},
    {"sysctl.proc_native", 0, INT, CONSTANT(1)},
    {"sysctl.proc_translated", 0, INT, CONSTANT(0)},
};

// The processor's own variables are numbered after ours.
enum { FIRST_PROCESSOR_NUMBER = DARWIN_OID_AUTO_START + COUNT_OF(variables) };

static int top_level_of(const char *name) {
    static const char prefixes[][10] = {
        [DARWIN_CTL_KERN] = "kern.",       [DARWIN_CTL_VM] = "vm.",     [DARWIN_CTL_HW] = "hw.",
        [DARWIN_CTL_MACHDEP] = "machdep.", [DARWIN_CTL_USER] = "user.",
    };
    for (size_t top = 0; top < COUNT_OF(prefixes); top++)
        if (*prefixes[top] && strncmp(name, prefixes[top], strlen(prefixes[top])) == 0)
            return top;
    return DARWIN_CTL_UNSPEC;
}

static int number_of(const struct variable *variable) {
    return variable->number ? variable->number : DARWIN_OID_AUTO_START + (variable - variables);
}

bool variable_mib(const char *name, int mib[2]) {
    mib[0] = top_level_of(name);
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        mib[1] = number_of(&variables[i]);
        if (strcmp(variables[i].name, name) == 0)
            return true;
    }
    for (int i = 0; arch_variable_name(i); i++) {
        mib[1] = FIRST_PROCESSOR_NUMBER + i;
        if (strcmp(arch_variable_name(i), name) == 0)
            return true;
    }
    return false;
}

static int reply_common_variable(struct reply *reply, const struct variable *variable) {
    if (variable->format == BYTES)
        return reply_fact(reply, variable->fact);
    int64_t number =
        variable->fact == FACT_CONSTANT ? variable->constant : fact_number(variable->fact);
    if (variable->format == INT) // as Darwin caps hw.physmem
        number = MIN(number, variable->fact == FACT_MEMORY ? 1LL << 31 : UINT32_MAX);
    return reply_number(reply, number, variable->format);
}

int reply_variable(struct reply *reply, const int mib[2]) {
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        if (number_of(&variables[i]) == mib[1] && top_level_of(variables[i].name) == mib[0])
            return reply_common_variable(reply, &variables[i]);

    unsigned index = (unsigned)mib[1] - FIRST_PROCESSOR_NUMBER;
    const char *name = arch_variable_name(index);
    if (!name || top_level_of(name) != mib[0])
        return DARWIN_ENOENT;
    char text[ARCH_VARIABLE_TEXT_SIZE] = "";
    int number = arch_variable_value(index, text);
    return *text ? reply_text(reply, text) : reply_number(reply, number, INT);
}
