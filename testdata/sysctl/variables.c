// sysctl's protocol and values, and the functions that report the same facts.
#include "check.h"

#include <limits.h>
#include <mach/mach_time.h>
#include <sys/stat.h>
#include <sys/sysctl.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

static long long number(const char *name, size_t expected_size) {
    long long value = 0;
    size_t size = sizeof value;
    CHECK_EQUAL(sysctlbyname(name, &value, &size, nullptr, 0), 0);
    CHECK_EQUAL(size, expected_size);
    return value;
}

static const char *text(const char *name) {
    static char value[1024];
    size_t size = sizeof value;
    CHECK_EQUAL(sysctlbyname(name, value, &size, nullptr, 0), 0);
    CHECK_EQUAL(size, strlen(value) + 1);
    return value;
}

static void check_protocol() {
    size_t size = 0;
    CHECK_EQUAL(sysctl((int[]){CTL_KERN, KERN_OSTYPE}, 2, nullptr, &size, nullptr, 0), 0);
    CHECK_EQUAL(size, sizeof "Darwin");
    int value, mib[CTL_MAXNAME];
    size = sizeof value;
    CHECK_EQUAL(sysctlbyname("hw.pagesize", &value, &size, nullptr, 0), 0);
    CHECK_EQUAL(value, getpagesize());
    CHECK_FAILS(sysctlbyname("kern.ostype", &value, &size, nullptr, 0), ENOMEM);
    CHECK_FAILS(sysctlbyname("kern.unheard_of", nullptr, &size, nullptr, 0), ENOENT);
    CHECK_FAILS(sysctlbyname("hw.ncpu", nullptr, nullptr, &value, sizeof value), EPERM);
    CHECK_FAILS(sysctl((int[]){CTL_HW, -5}, 2, nullptr, &size, nullptr, 0), ENOENT);
    CHECK_FAILS(sysctl((int[]){CTL_HW}, 1, nullptr, &size, nullptr, 0), EINVAL);

    size = CTL_MAXNAME;
    CHECK_EQUAL(sysctlnametomib("hw.ncpu", mib, &size), 0);
    CHECK(size == 2 && mib[0] == CTL_HW && mib[1] == HW_NCPU);
    size = sizeof mib; // the way that Go finds a name
    CHECK_EQUAL(sysctl((int[]){0, 3}, 2, mib, &size, "hw.logicalcpu", strlen("hw.logicalcpu")), 0);
    CHECK_EQUAL(sysctl(mib, size / sizeof *mib, &value, &(size_t){sizeof value}, nullptr, 0), 0);
    CHECK_EQUAL(value, sysconf(_SC_NPROCESSORS_ONLN));
}

static void check_system() {
    struct utsname names;
    char host[256];
    CHECK_EQUAL(uname(&names) | gethostname(host, sizeof host), 0);
    CHECK_STRING(names.sysname, "Darwin");
    CHECK_STRING(names.release, "24.5.0");
    CHECK_STRING(names.nodename, host);
    CHECK_STRING(names.machine, text("hw.machine"));
    CHECK_STRING(text("kern.osproductversion"), "15.5");
    CHECK_EQUAL(strlen(text("kern.bootsessionuuid")), 36);
    CHECK(number("kern.usrstack64", 8) > (long)&names);

    struct timeval boot;
    CHECK_EQUAL(sysctlbyname("kern.boottime", &boot, &(size_t){sizeof boot}, nullptr, 0), 0);
    CHECK(boot.tv_sec > 0 && boot.tv_sec <= time(nullptr));
    struct loadavg load;
    CHECK_EQUAL(sysctlbyname("vm.loadavg", &load, &(size_t){sizeof load}, nullptr, 0), 0);
    CHECK_EQUAL(load.fscale, 2048);
    CHECK_EQUAL(getloadavg((double[3]){}, 3), 3);

    uuid_t first, second;
    CHECK_EQUAL(
        gethostuuid(first, &(struct timespec){}) | gethostuuid(second, &(struct timespec){}), 0);
    CHECK(memcmp(first, second, sizeof first) == 0 && memcmp(first, (uuid_t){}, sizeof first) != 0);
}

static void check_hardware() {
    CHECK_EQUAL(number("hw.memsize", 8) / getpagesize(), sysconf(_SC_PHYS_PAGES));
    CHECK(number("hw.ncpu", 4) >= 1 && number("hw.cachelinesize", 8) >= 64);
    CHECK(*text("machdep.cpu.brand_string"));
    mach_timebase_info_data_t timebase;
    mach_timebase_info(&timebase);
    CHECK_EQUAL(number("hw.tbfrequency", 8), 1000000000LL * timebase.denom / timebase.numer);
#ifdef __arm64__
    CHECK_STRING(text("hw.machine"), "arm64");
    CHECK_EQUAL(sysconf(_SC_PAGESIZE), 16384);
    CHECK_EQUAL(number("hw.optional.neon", 4), 1);
    CHECK_FAILS(sysctlbyname("hw.optional.sse2", nullptr, &(size_t){}, nullptr, 0), ENOENT);
#else
    CHECK_STRING(text("hw.machine"), "x86_64");
    CHECK_EQUAL(sysconf(_SC_PAGESIZE), 4096);
    CHECK_EQUAL(number("hw.optional.sse2", 4), 1);
    CHECK(strstr(text("machdep.cpu.features"), " SSE2 "));
    CHECK_EQUAL(strlen(text("machdep.cpu.vendor")), 12);
    CHECK_FAILS(sysctlbyname("hw.optional.arm64", nullptr, &(size_t){}, nullptr, 0), ENOENT);
#endif
}

static void check_configuration() {
    CHECK_EQUAL(sysconf(_SC_ARG_MAX), ARG_MAX);
    CHECK_EQUAL(sysconf(_SC_THREAD_STACK_MIN), PTHREAD_STACK_MIN);
    CHECK_EQUAL(sysconf(_SC_THREAD_KEYS_MAX), PTHREAD_KEYS_MAX);
    CHECK_EQUAL(sysconf(_SC_SPAWN), _POSIX_SPAWN);
    CHECK_FAILS(sysconf(_SC_BARRIERS), 0);
    CHECK_FAILS(sysconf(9999), EINVAL);

    char path[PATH_MAX];
    CHECK_EQUAL(confstr(_CS_PATH, path, 5), sizeof "/usr/bin:/bin:/usr/sbin:/sbin");
    CHECK_STRING(path, "/usr");
    size_t size = confstr(_CS_DARWIN_USER_TEMP_DIR, path, sizeof path);
    struct stat status;
    CHECK(size > 2 && path[size - 2] == '/' && stat(path, &status) == 0);
    CHECK_EQUAL(status.st_mode, S_IFDIR | S_IRWXU);
    CHECK(confstr(9999, nullptr, 0) == 0 && errno == EINVAL);
}

struct build_version {
    uint32_t platform, version;
};
bool _availability_version_check(uint32_t count, struct build_version *versions);

static void check_availability() {
    CHECK(_availability_version_check(1, &(struct build_version){1, 0x0f0500}));
    CHECK(!_availability_version_check(1, &(struct build_version){1, 0x0f0501}));
    CHECK(_availability_version_check(1, &(struct build_version){2, 0x630000}));
}

int main() {
    check_protocol();
    check_system();
    check_hardware();
    check_configuration();
    check_availability();
}
