// sysctl, and the functions that Darwin builds on it.
#include "system/sysctl/sysctl.h"

#include "system/core/translate.h"
#include "system/sockets/sockets.h"
#include "system/sysctl/abi.h"
#include "system/sysctl/facts.h"
#include "system/sysctl/host_file.h"
#include "system/sysctl/process_table.h"
#include "system/sysctl/variables.h"

#include <stdio.h>
#include <sys/param.h>

// Asks for a name's numbers. The name is given as the value to write.
enum { NAME_TO_MIB = 3 };

// Names that lead to a table. The caller adds further numbers.
static const struct {
    char name[16];
    int mib[3];
    unsigned count;
} tables[] = {
    {"kern.proc", {DARWIN_CTL_KERN, DARWIN_KERN_PROC}, 2},
    {"kern.proc.all", {DARWIN_CTL_KERN, DARWIN_KERN_PROC, DARWIN_KERN_PROC_ALL}, 3},
    {"kern.proc.pid", {DARWIN_CTL_KERN, DARWIN_KERN_PROC, DARWIN_KERN_PROC_PID}, 3},
    {"kern.proc.pgrp", {DARWIN_CTL_KERN, DARWIN_KERN_PROC, DARWIN_KERN_PROC_PGRP}, 3},
    {"kern.proc.tty", {DARWIN_CTL_KERN, DARWIN_KERN_PROC, DARWIN_KERN_PROC_TTY}, 3},
    {"kern.proc.uid", {DARWIN_CTL_KERN, DARWIN_KERN_PROC, DARWIN_KERN_PROC_UID}, 3},
    {"kern.proc.ruid", {DARWIN_CTL_KERN, DARWIN_KERN_PROC, DARWIN_KERN_PROC_RUID}, 3},
    {"kern.procargs2", {DARWIN_CTL_KERN, DARWIN_KERN_PROCARGS2}, 2},
};

static int reply_mib(struct reply *reply, const char *name) {
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        if (strcmp(tables[i].name, name) == 0)
            return reply_bytes(reply, tables[i].mib, tables[i].count * sizeof(int));
    int mib[2];
    return variable_mib(name, mib) ? reply_bytes(reply, mib, sizeof mib) : DARWIN_ENOENT;
}

static int answer(struct reply *reply, const int *mib, unsigned count, const char *new,
                  size_t new_size) {
    if (mib[0] == DARWIN_CTL_UNSPEC && mib[1] == NAME_TO_MIB && new) {
        char name[128];
        snprintf(name, sizeof name, "%.*s", (int)MIN(new_size, sizeof name), new);
        return reply_mib(reply, name);
    }
    if (mib[0] == DARWIN_CTL_KERN && mib[1] == DARWIN_KERN_PROC)
        return reply_processes(reply, mib + 2, count - 2);
    if (mib[0] == DARWIN_CTL_KERN && mib[1] == DARWIN_KERN_PROCARGS2)
        return count > 2 ? reply_process_arguments(reply, mib[2]) : DARWIN_EINVAL;
    if (count > 2)
        return DARWIN_ENOENT;
    if (new)
        return reply_variable(&(struct reply){}, mib) ? DARWIN_ENOENT : DARWIN_EPERM;
    return reply_variable(reply, mib);
}

int darwin_sysctl(const int *mib, unsigned count, void *old, size_t *old_size, const void *new,
                  size_t new_size) {
    if (count < 2 || count > DARWIN_CTL_MAXNAME)
        return darwin_fail(DARWIN_EINVAL);
    if (mib[0] == DARWIN_CTL_NET)
        return sockets_route_sysctl(mib, count, old, old_size);

    struct reply reply = {old, old_size ? *old_size : 0};
    int saved_errno = errno;
    errno = 0;
    int error = shortage_or(answer(&reply, mib, count, new, new_size));
    if (old_size && (!error || error == DARWIN_ENOMEM))
        *old_size = reply.length;
    errno = error ? error : saved_errno;
    return error ? -1 : 0;
}

int darwin_sysctlnametomib(const char *name, int *mib, size_t *count) {
    struct reply reply = {(char *)mib, *count * sizeof *mib};
    int error = reply_mib(&reply, name);
    *count = reply.length / sizeof *mib;
    return error ? darwin_fail(error) : 0;
}

int darwin_sysctlbyname(const char *name, void *old, size_t *old_size, const void *new,
                        size_t new_size) {
    int mib[DARWIN_CTL_MAXNAME];
    size_t count = COUNT_OF(mib);
    if (darwin_sysctlnametomib(name, mib, &count) != 0)
        return -1;
    return darwin_sysctl(mib, count, old, old_size, new, new_size);
}

#define READ_FACT(array, fact) reply_fact(&(struct reply){array, sizeof(array)}, fact)

int darwin_uname(struct darwin_utsname *names) {
    if (!names)
        return darwin_fail(DARWIN_EFAULT);
    READ_FACT(names->sysname, FACT_SYSTEM_NAME);
    READ_FACT(names->nodename, FACT_HOST_NAME);
    READ_FACT(names->release, FACT_KERNEL_RELEASE);
    READ_FACT(names->version, FACT_KERNEL_VERSION);
    READ_FACT(names->machine, FACT_MACHINE);
    return 0;
}

long darwin_gethostid() {
    int id = 0;
    darwin_sysctlbyname("kern.hostid", &id, &(size_t){sizeof id}, nullptr, 0);
    return id;
}

// A host without a machine id, as many containers are, has one that lasts until it restarts.
int darwin_gethostuuid(uint8_t uuid[16], [[maybe_unused]] const void *timeout) {
    if (host_file_uuid("/etc/machine-id", uuid) ||
        host_file_uuid("/proc/sys/kernel/random/boot_id", uuid))
        return 0;
    return darwin_fail(DARWIN_EAGAIN);
}
