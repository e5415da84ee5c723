// Resource limits.
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/descriptors/descriptors.h"
#include "system/process/abi.h"

#include <sys/param.h>
#include <sys/resource.h>
#include <ulimit.h>

static int resource_to_host(int resource) {
    static const struct translation resources[] = {
        SAME_NAME(RLIMIT_CPU),     SAME_NAME(RLIMIT_FSIZE), SAME_NAME(RLIMIT_DATA),
        SAME_NAME(RLIMIT_STACK),   SAME_NAME(RLIMIT_CORE),  SAME_NAME(RLIMIT_AS),
        SAME_NAME(RLIMIT_MEMLOCK), SAME_NAME(RLIMIT_NPROC), SAME_NAME(RLIMIT_NOFILE),
    };
    return value_to_host(TABLE(resources), resource & ~DARWIN__RLIMIT_POSIX_FLAG, -1);
}

static int exchange_limit(int host, const struct rlimit *limit, struct rlimit *old) {
    return darwin_result(host == RLIMIT_NOFILE ? descriptors_exchange_limit(limit, old)
                                               : prlimit(0, host, limit, old));
}

int darwin_getrlimit(int resource, struct rlimit *limit) {
    if (!limit)
        return darwin_fail(DARWIN_EFAULT);
    if (exchange_limit(resource_to_host(resource), nullptr, limit) != 0)
        return -1;
    limit->rlim_cur = MIN(limit->rlim_cur, DARWIN_RLIM_INFINITY);
    limit->rlim_max = MIN(limit->rlim_max, DARWIN_RLIM_INFINITY);
    return 0;
}

static rlim_t limit_to_host(rlim_t limit, rlim_t infinity) {
    return limit >= DARWIN_RLIM_INFINITY ? infinity : limit;
}

int darwin_setrlimit(int resource, const struct rlimit *limit) {
    int host = resource_to_host(resource);
    // Darwin takes "unlimited" files to mean as many as it allows. Linux would refuse.
    struct rlimit ceiling = {.rlim_max = RLIM_INFINITY};
    if (host == RLIMIT_NOFILE)
        getrlimit(host, &ceiling);
    struct rlimit wanted = {limit_to_host(limit->rlim_cur, ceiling.rlim_max),
                            limit_to_host(limit->rlim_max, ceiling.rlim_max)};
    if (limit->rlim_max >= DARWIN_RLIM_INFINITY)
        wanted.rlim_cur = MIN(wanted.rlim_cur, wanted.rlim_max);
    return exchange_limit(host, &wanted, nullptr);
}

// Counts in blocks of 512 bytes.
long darwin_ulimit(int command, long blocks) {
    return command == UL_GETFSIZE || command == UL_SETFSIZE ? ulimit(command, blocks)
                                                            : darwin_fail(DARWIN_EINVAL);
}
