#include "system/sysctl/process_table.h"

#include "system/core/numbered_entries.h"
#include "system/core/translate.h"
#include "system/files/files.h"
#include "system/sysctl/abi.h"
#include "system/sysctl/command_line.h"
#include "system/sysctl/host_file.h"
#include "system/time/nanoseconds.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sysmacros.h>
#include <time.h>
#include <unistd.h>

// The fields of /proc/PID/stat, as proc(5) numbers them.
enum {
    STAT_PARENT = 4,
    STAT_GROUP,
    STAT_SESSION,
    STAT_TERMINAL,
    STAT_TERMINAL_GROUP,
    STAT_MINOR_FAULTS = 10,
    STAT_MAJOR_FAULTS = 12,
    STAT_USER_TIME = 14,
    STAT_SYSTEM_TIME,
    STAT_CHILDREN_USER_TIME,
    STAT_CHILDREN_SYSTEM_TIME,
    STAT_NICE = 19,
    STAT_THREADS,
    STAT_START = 22,
    STAT_END,
};

static uint64_t ticks_to_nanoseconds(uint64_t ticks) {
    return ticks * (NANOSECONDS_PER_SECOND / sysconf(_SC_CLK_TCK));
}

static struct timeval time_of_day(uint64_t since_boot) {
    static _Atomic time_t boot; // read once, so that a process always has the same starting time
    if (!boot)
        boot = host_file_number("/proc/stat", "btime");
    return (struct timeval){boot + since_boot / NANOSECONDS_PER_SECOND,
                            since_boot % NANOSECONDS_PER_SECOND / 1000};
}

static void parse_stat(char *after_name, struct process *process) {
    char state = after_name[1], *rest = after_name + 2;
    int64_t field[STAT_END];
    for (int i = STAT_PARENT; i < STAT_END; i++)
        field[i] = strtoll(rest, &rest, 10);

    process->state = strchr("ZX", state)   ? DARWIN_SZOMB
                     : strchr("Tt", state) ? DARWIN_SSTOP
                                           : DARWIN_SRUN;
    process->is_running = state == 'R';
    process->parent = field[STAT_PARENT];
    process->group = field[STAT_GROUP];
    process->session = field[STAT_SESSION];
    process->terminal = field[STAT_TERMINAL] ? device_to_darwin(major(field[STAT_TERMINAL]),
                                                                minor(field[STAT_TERMINAL]))
                                             : -1;
    process->terminal_group = field[STAT_TERMINAL] ? field[STAT_TERMINAL_GROUP] : 0;
    process->minor_faults = field[STAT_MINOR_FAULTS];
    process->major_faults = field[STAT_MAJOR_FAULTS];
    process->user_time = ticks_to_nanoseconds(field[STAT_USER_TIME]);
    process->system_time = ticks_to_nanoseconds(field[STAT_SYSTEM_TIME]);
    process->children_user_time = ticks_to_nanoseconds(field[STAT_CHILDREN_USER_TIME]);
    process->children_system_time = ticks_to_nanoseconds(field[STAT_CHILDREN_SYSTEM_TIME]);
    process->nice = field[STAT_NICE];
    process->threads = field[STAT_THREADS];
    process->start_since_boot = ticks_to_nanoseconds(field[STAT_START]);
    process->start = time_of_day(process->start_since_boot);
}

static struct process_ids parse_ids(const char *text) {
    char *rest;
    struct process_ids ids = {.real = strtoul(text, &rest, 10)};
    ids.effective = strtoul(rest, &rest, 10);
    ids.saved = strtoul(rest, &rest, 10);
    return ids;
}

static void parse_status(const char *status, struct process *process) {
    const char *name = text_after_key(status, "Name:");
    snprintf(process->name, sizeof process->name, "%.*s", (int)strcspn(name, "\n"), name);
    process->user = parse_ids(text_after_key(status, "Uid:"));
    process->user_group = parse_ids(text_after_key(status, "Gid:"));
    process->is_traced = number_after_key(status, "TracerPid:");
    process->descriptor_capacity = number_after_key(status, "FDSize:");
    process->virtual_size = number_after_key(status, "VmSize:") * 1024;
    process->resident_size = number_after_key(status, "VmRSS:") * 1024;
    process->peak_resident_size = number_after_key(status, "VmHWM:") * 1024;
    process->private_size = number_after_key(status, "RssAnon:") * 1024;
}

int describe_process(pid_t pid, struct process *process) {
    errno = 0;
    *process = (struct process){.pid = pid};
    // qemu makes up the contents of /proc/PID/stat, but leaves this way to the same file alone.
    char *stat = read_host_file(nullptr, "/proc/%d/./stat", pid);
    char *status = read_host_file(nullptr, "/proc/%d/status", pid);
    char *name_end = stat ? strrchr(stat, ')') : nullptr;
    bool exists = name_end && status && number_after_key(status, "Tgid:") == pid;
    if (exists) {
        parse_stat(name_end + 1, process);
        parse_status(status, process);
        char path[PATH_MAX];
        if (process_executable(pid, path))
            snprintf(process->name, sizeof process->name, "%s", basename(path));
    }
    free(stat);
    free(status);
    return shortage_or(exists ? 0 : DARWIN_ESRCH);
}

static bool matches(const struct process *process, enum process_key key, int value) {
    const int values[] = {
        [BY_NOTHING] = value,
        [BY_PID] = process->pid,
        [BY_PARENT] = process->parent,
        [BY_GROUP] = process->group,
        [BY_TERMINAL] = process->terminal,
        [BY_USER] = process->user.effective,
        [BY_REAL_USER] = process->user.real,
    };
    return values[key] == value;
}

static int reply_if_matching(struct reply *reply, pid_t pid, enum process_key key, int value,
                             process_adder *add) {
    struct process process;
    int error = describe_process(pid, &process);
    if (error)
        return error == DARWIN_ESRCH ? 0 : error;
    return matches(&process, key, value) ? add(reply, &process) : 0;
}

int reply_each_process(struct reply *reply, enum process_key key, int value, process_adder *add) {
    if (key == BY_PID)
        return reply_if_matching(reply, value, key, value, add);
    DIR *folder = opendir("/proc");
    if (!folder)
        return errno_to_darwin(errno);
    int error = 0;
    for (pid_t pid; !error && next_numbered_entry(folder, &pid);)
        error = reply_if_matching(reply, pid, key, value, add);
    closedir(folder);
    return error;
}

static int add_kinfo(struct reply *reply, const struct process *process) {
    bool has_terminal = process->terminal != -1;
    struct darwin_kinfo_proc info = {
        .kp_proc =
            {
                .p_un = {process->start.tv_sec, process->start.tv_usec},
                .p_flag = DARWIN_P_LP64 | (has_terminal ? DARWIN_P_CONTROLT : 0) |
                          (process->is_traced ? DARWIN_P_TRACED : 0),
                .p_stat = process->state,
                .p_pid = process->pid,
                .p_nice = process->nice,
            },
        .kp_eproc =
            {
                .e_pcred = {.p_ruid = process->user.real,
                            .p_svuid = process->user.saved,
                            .p_rgid = process->user_group.real,
                            .p_svgid = process->user_group.saved},
                .e_ucred = {.cr_uid = process->user.effective,
                            .cr_ngroups = 1,
                            .cr_groups = {process->user_group.effective}},
                .e_ppid = process->parent,
                .e_pgid = process->group,
                .e_tdev = process->terminal,
                .e_tpgid = process->terminal_group,
                .e_flag = (has_terminal ? DARWIN_EPROC_CTTY : 0) |
                          (process->session == process->pid ? DARWIN_EPROC_SLEADER : 0),
            },
    };
    memcpy(info.kp_proc.p_comm, process->name, strnlen(process->name, DARWIN_MAXCOMLEN));
    return reply_bytes(reply, &info, sizeof info);
}

int reply_processes(struct reply *reply, const int *query, unsigned count) {
    static const struct translation keys[] = {
        {DARWIN_KERN_PROC_ALL, BY_NOTHING}, {DARWIN_KERN_PROC_PID, BY_PID},
        {DARWIN_KERN_PROC_PGRP, BY_GROUP},  {DARWIN_KERN_PROC_TTY, BY_TERMINAL},
        {DARWIN_KERN_PROC_UID, BY_USER},    {DARWIN_KERN_PROC_RUID, BY_REAL_USER},
    };
    long key = count > 0 ? value_to_host(TABLE(keys), query[0], -1) : -1;
    if (key < 0 || (key != BY_NOTHING && count != 2))
        return DARWIN_EINVAL;
    int error = reply_each_process(reply, key, count > 1 ? query[1] : 0, add_kinfo);
    if (!reply->buffer) // as on Darwin, room for processes that start before the next call
        reply->length += 5 * sizeof(struct darwin_kinfo_proc);
    return error;
}

// The count of arguments, the executable's path padded to 8 bytes, the arguments, the environment.
int reply_process_arguments(struct reply *reply, pid_t pid) {
    static const char padding[8];
    struct command_line command;
    size_t environment_size;
    char *environment = read_host_file(&environment_size, "/proc/%d/environ", pid);
    if (!environment || !read_command_line(pid, &command)) {
        free(environment);
        return DARWIN_EINVAL;
    }
    size_t path_length = strlen(command.path);
    bool fits = !reply_bytes(reply, &command.count, sizeof command.count) &&
                !reply_bytes(reply, command.path, path_length) &&
                !reply_bytes(reply, padding, sizeof padding - path_length % sizeof padding) &&
                !reply_text(reply, command.name) &&
                !reply_bytes(reply, command.arguments, command.end - command.arguments) &&
                !reply_bytes(reply, environment, environment_size);
    free(environment);
    free(command.storage);
    return fits ? 0 : DARWIN_ENOMEM;
}
