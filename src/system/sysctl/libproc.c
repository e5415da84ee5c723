// libproc.h. Most of its functions return a size, and 0 with errno set if they fail.
#include "arch/ticks.h"
#include "system/core/numbered_entries.h"
#include "system/core/translate.h"
#include "system/descriptors/descriptors.h"
#include "system/files/files.h"
#include "system/sysctl/command_line.h"
#include "system/sysctl/host_file.h"
#include "system/sysctl/libproc_abi.h"
#include "system/sysctl/process_table.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

enum { POLICY_TIMESHARE = 1, DEFAULT_PRIORITY = 31 };
enum { SPARE_PIDS = 20 }; // room for processes that start before the next call

static int fail(int error) {
    errno = error;
    return 0;
}

static int add_pid(struct reply *reply, const struct process *process) {
    return reply_bytes(reply, &process->pid, sizeof process->pid);
}

int darwin_proc_listpids(uint32_t type, uint32_t value, void *buffer, int size) {
    static const struct translation keys[] = {
        {DARWIN_PROC_ALL_PIDS, BY_NOTHING},    {DARWIN_PROC_PGRP_ONLY, BY_GROUP},
        {DARWIN_PROC_TTY_ONLY, BY_TERMINAL},   {DARWIN_PROC_UID_ONLY, BY_USER},
        {DARWIN_PROC_RUID_ONLY, BY_REAL_USER}, {DARWIN_PROC_PPID_ONLY, BY_PARENT},
    };
    long key = value_to_host(TABLE(keys), type, -1);
    if (key < 0 || size < 0)
        return fail(DARWIN_EINVAL);
    struct reply reply = {buffer, size};
    int error = reply_each_process(&reply, key, value, add_pid);
    if (error && (error != DARWIN_ENOMEM || reply.length == 0)) // a full buffer just ends the list
        return fail(error);
    return reply.length + (buffer ? 0 : SPARE_PIDS * sizeof(pid_t));
}

int darwin_proc_listallpids(void *buffer, int size) {
    return darwin_proc_listpids(DARWIN_PROC_ALL_PIDS, 0, buffer, size) / sizeof(pid_t);
}

int darwin_proc_listpgrppids(pid_t group, void *buffer, int size) {
    return darwin_proc_listpids(DARWIN_PROC_PGRP_ONLY, group, buffer, size) / sizeof(pid_t);
}

int darwin_proc_listchildpids(pid_t parent, void *buffer, int size) {
    return darwin_proc_listpids(DARWIN_PROC_PPID_ONLY, parent, buffer, size) / sizeof(pid_t);
}

static struct darwin_proc_bsdinfo bsd_info(const struct process *process) {
    struct darwin_proc_bsdinfo info = {
        .pbi_flags =
            DARWIN_PROC_FLAG_LP64 | (process->is_traced ? DARWIN_PROC_FLAG_TRACED : 0) |
            (process->session == process->pid ? DARWIN_PROC_FLAG_SLEADER : 0) |
            (process->terminal != -1 ? DARWIN_PROC_FLAG_CTTY | DARWIN_PROC_FLAG_CONTROLT : 0),
        .pbi_status = process->state,
        .pbi_pid = process->pid,
        .pbi_ppid = process->parent,
        .pbi_uid = process->user.effective,
        .pbi_gid = process->user_group.effective,
        .pbi_ruid = process->user.real,
        .pbi_rgid = process->user_group.real,
        .pbi_svuid = process->user.saved,
        .pbi_svgid = process->user_group.saved,
        .pbi_nfiles = process->descriptor_capacity,
        .pbi_pgid = process->group,
        .e_tdev = process->terminal,
        .e_tpgid = process->terminal_group,
        .pbi_nice = process->nice,
        .pbi_start_tvsec = process->start.tv_sec,
        .pbi_start_tvusec = process->start.tv_usec,
    };
    memcpy(info.pbi_comm, process->name, strnlen(process->name, sizeof info.pbi_comm - 1));
    memcpy(info.pbi_name, process->name, strnlen(process->name, sizeof info.pbi_name - 1));
    return info;
}

static int reply_short_info(struct reply *reply, const struct darwin_proc_bsdinfo *full) {
    struct darwin_proc_bsdshortinfo info = {
        .pbsi_pid = full->pbi_pid,
        .pbsi_ppid = full->pbi_ppid,
        .pbsi_pgid = full->pbi_pgid,
        .pbsi_status = full->pbi_status,
        .pbsi_flags = full->pbi_flags,
        .pbsi_uid = full->pbi_uid,
        .pbsi_gid = full->pbi_gid,
        .pbsi_ruid = full->pbi_ruid,
        .pbsi_rgid = full->pbi_rgid,
        .pbsi_svuid = full->pbi_svuid,
        .pbsi_svgid = full->pbi_svgid,
    };
    memcpy(info.pbsi_comm, full->pbi_comm, sizeof info.pbsi_comm);
    return reply_bytes(reply, &info, sizeof info);
}

static struct darwin_proc_taskinfo task_info(const struct process *process) {
    uint64_t user = mach_nanoseconds_to_ticks(process->user_time);
    uint64_t system = mach_nanoseconds_to_ticks(process->system_time);
    return (struct darwin_proc_taskinfo){
        .pti_virtual_size = process->virtual_size,
        .pti_resident_size = process->resident_size,
        .pti_total_user = user,
        .pti_total_system = system,
        .pti_threads_user = user,
        .pti_threads_system = system,
        .pti_policy = POLICY_TIMESHARE,
        .pti_faults = process->minor_faults + process->major_faults,
        .pti_pageins = process->major_faults,
        .pti_threadnum = process->threads,
        .pti_numrunning = process->is_running,
        .pti_priority = DEFAULT_PRIORITY - process->nice,
    };
}

// `link` is one of those in /proc/PID. Returns 0 or a Darwin error number.
static int describe_file(const char *link, struct darwin_vnode_info_path *file) {
    // Darwin's enum vtype.
    static const struct translation types[] = {{1, S_IFREG}, {2, S_IFDIR}, {3, S_IFBLK},
                                               {4, S_IFCHR}, {5, S_IFLNK}, {7, S_IFIFO}};
    struct stat status;
    if (readlink(link, file->vip_path, sizeof file->vip_path - 1) < 0 || stat(link, &status) != 0)
        return errno == EACCES ? DARWIN_EPERM : DARWIN_EBADF;
    file->vip_vi.vi_type = value_to_darwin(TABLE(types), status.st_mode & S_IFMT, 0);
    file->vip_vi.vi_stat = (struct darwin_vinfo_stat){
        .vst_dev = device_to_darwin(major(status.st_dev), minor(status.st_dev)),
        .vst_mode = status.st_mode,
        .vst_nlink = status.st_nlink,
        .vst_ino = status.st_ino,
        .vst_uid = status.st_uid,
        .vst_gid = status.st_gid,
        .vst_atime = status.st_atime,
        .vst_mtime = status.st_mtime,
        .vst_ctime = status.st_ctime,
        .vst_size = status.st_size,
    };
    return *file->vip_path == '/' ? 0 : DARWIN_EBADF; // a pipe or a socket has no path
}

static int reply_working_folder(struct reply *reply, pid_t pid) {
    char link[32];
    snprintf(link, sizeof link, "/proc/%d/cwd", pid);
    struct darwin_proc_vnodepathinfo info = {};
    int error = describe_file(link, &info.pvi_cdir);
    return error ? error : reply_bytes(reply, &info, sizeof info);
}

static uint32_t descriptor_type(mode_t mode) {
    static const struct translation types[] = {
        {DARWIN_PROX_FDTYPE_SOCKET, S_IFSOCK},
        {DARWIN_PROX_FDTYPE_PIPE, S_IFIFO},
        {DARWIN_PROX_FDTYPE_KQUEUE, 0}, // Linux gives epoll no file type
    };
    return value_to_darwin(TABLE(types), mode & S_IFMT, DARWIN_PROX_FDTYPE_VNODE);
}

static int reply_descriptors(struct reply *reply, pid_t pid) {
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/fd", pid);
    DIR *folder = opendir(path);
    if (!folder)
        return shortage_or(DARWIN_EPERM);
    int number;
    for (struct dirent *entry; (entry = next_numbered_entry(folder, &number));) {
        bool is_ours = pid == getpid() &&
                       (number == dirfd(folder) || descriptor_has(number, DESCRIPTOR_HIDDEN));
        struct stat status;
        if (is_ours || fstatat(dirfd(folder), entry->d_name, &status, 0) != 0)
            continue;
        struct darwin_proc_fdinfo info = {number, descriptor_type(status.st_mode)};
        if (reply_bytes(reply, &info, sizeof info))
            break;
    }
    closedir(folder);
    return 0;
}

static int reply_flavor(struct reply *reply, const struct process *process, int flavor) {
    struct darwin_proc_taskallinfo all = {bsd_info(process), task_info(process)};
    switch (flavor) {
    case DARWIN_PROC_PIDLISTFDS:
        return reply_descriptors(reply, process->pid);
    case DARWIN_PROC_PIDTASKALLINFO:
        return reply_bytes(reply, &all, sizeof all);
    case DARWIN_PROC_PIDTBSDINFO:
        return reply_bytes(reply, &all.pbsd, sizeof all.pbsd);
    case DARWIN_PROC_PIDTASKINFO:
        return reply_bytes(reply, &all.ptinfo, sizeof all.ptinfo);
    case DARWIN_PROC_PIDT_SHORTBSDINFO:
        return reply_short_info(reply, &all.pbsd);
    case DARWIN_PROC_PIDVNODEPATHINFO:
        return reply_working_folder(reply, process->pid);
    default:
        return DARWIN_EINVAL;
    }
}

int darwin_proc_pidinfo(pid_t pid, int flavor, uint64_t, void *buffer, int size) {
    struct process process;
    int error = describe_process(pid, &process);
    if (error)
        return fail(error);
    if (size < 0 || (!buffer && flavor != DARWIN_PROC_PIDLISTFDS))
        return fail(DARWIN_ENOMEM);
    struct reply reply = {buffer, size};
    error = reply_flavor(&reply, &process, flavor);
    return error ? fail(error) : (int)reply.length;
}

int darwin_proc_pidfdinfo(pid_t pid, int descriptor, int flavor, void *buffer, int size) {
    struct darwin_vnode_fdinfowithpath info = {.pfi.fi_type = DARWIN_PROX_FDTYPE_VNODE};
    if (flavor != DARWIN_PROC_PIDFDVNODEPATHINFO)
        return fail(DARWIN_EINVAL);
    if (!buffer || size < (int)sizeof info)
        return fail(DARWIN_ENOMEM);
    char path[48];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", pid, descriptor);
    int error = describe_file(path, &info.pvip);
    if (error)
        return fail(describe_process(pid, &(struct process){}) == DARWIN_ESRCH ? DARWIN_ESRCH
                                                                               : error);

    char *state = read_host_file(nullptr, "/proc/%d/fdinfo/%d", pid, descriptor);
    if (!state)
        return fail(shortage_or(DARWIN_EBADF));
    int flags =
        strtol(text_after_key(state, "flags"), nullptr, 8) & (O_ACCMODE | O_APPEND | O_NONBLOCK);
    info.pfi.fi_openflags = open_flags_to_darwin(flags) + 1; // FREAD and FWRITE are a bit each
    info.pfi.fi_offset = number_after_key(state, "pos");
    free(state);
    memcpy(buffer, &info, sizeof info);
    return sizeof info;
}

int darwin_proc_name(pid_t pid, char *buffer, uint32_t size) {
    struct darwin_proc_bsdinfo info;
    if (size < sizeof info.pbi_name)
        return fail(DARWIN_ENOMEM);
    if (!darwin_proc_pidinfo(pid, DARWIN_PROC_PIDTBSDINFO, 0, &info, sizeof info))
        return 0;
    return snprintf(buffer, size, "%s", info.pbi_name);
}

int darwin_proc_pidpath(pid_t pid, char *buffer, uint32_t size) {
    if (size < DARWIN_PROC_PIDPATHINFO_SIZE || size > DARWIN_PROC_PIDPATHINFO_MAXSIZE)
        return fail(size < DARWIN_PROC_PIDPATHINFO_SIZE ? DARWIN_ENOMEM : DARWIN_EOVERFLOW);
    char path[PATH_MAX];
    if (!process_executable(pid, path))
        return fail(errno == EACCES ? DARWIN_EPERM : shortage_or(DARWIN_ESRCH));
    return strlen(path) < size ? snprintf(buffer, size, "%s", path) : fail(DARWIN_ENOMEM);
}

// Names the file of the first mapping that has one and ends above the address.
int darwin_proc_regionfilename(pid_t pid, uint64_t address, char *buffer, uint32_t size) {
    if (size < DARWIN_PROC_PIDPATHINFO_SIZE)
        return fail(DARWIN_ENOMEM);
    char *maps = read_host_file(nullptr, "/proc/%d/maps", pid), *rest = maps;
    if (!maps)
        return fail(errno == EACCES ? DARWIN_EPERM : shortage_or(DARWIN_ESRCH));
    int length = 0;
    for (char *line; length == 0 && (line = strsep(&rest, "\n")) && *line;) {
        const char *path = strchr(line, '/');
        if (path && address < strtoull(strchr(line, '-') + 1, nullptr, 16) && strlen(path) < size)
            length = snprintf(buffer, size, "%s", path);
    }
    free(maps);
    return length ? length : fail(DARWIN_EINVAL);
}

// Counters that Linux does not keep, such as energy, are 0.
int darwin_proc_pid_rusage(pid_t pid, int version, void *buffer) {
    typedef struct darwin_rusage_info_v6 usage;
    static const uint16_t version_sizes[] = {
        offsetof(usage, ri_child_user_time),
        offsetof(usage, ri_diskio_bytesread),
        offsetof(usage, unchecked_v3),
        offsetof(usage, ri_logical_writes),
        offsetof(usage, ri_flags),
        offsetof(usage, ri_user_ptime),
        sizeof(usage),
    };
    struct process process;
    if ((unsigned)version >= COUNT_OF(version_sizes))
        return darwin_fail(DARWIN_EINVAL);
    int error = describe_process(pid, &process);
    if (error)
        return darwin_fail(error);
    char traffic[32];
    snprintf(traffic, sizeof traffic, "/proc/%d/io", pid);
    usage info = {
        .unchecked_v0 =
            {
                .ri_user_time = mach_nanoseconds_to_ticks(process.user_time),
                .ri_system_time = mach_nanoseconds_to_ticks(process.system_time),
                .ri_pageins = process.major_faults,
                .ri_resident_size = process.resident_size,
                .ri_phys_footprint = process.private_size,
                .ri_proc_start_abstime = mach_nanoseconds_to_ticks(process.start_since_boot),
            },
        .ri_child_user_time = mach_nanoseconds_to_ticks(process.children_user_time),
        .ri_child_system_time = mach_nanoseconds_to_ticks(process.children_system_time),
        .ri_diskio_bytesread = host_file_number(traffic, "read_bytes"),
        .ri_diskio_byteswritten = host_file_number(traffic, "write_bytes"),
        .ri_logical_writes = host_file_number(traffic, "wchar"),
        .ri_lifetime_max_phys_footprint = process.peak_resident_size,
    };
    memcpy(buffer, &info, version_sizes[version]);
    return 0;
}

int darwin_proc_libversion(int *major, int *minor) {
    if (major)
        *major = 1;
    if (minor)
        *minor = 1;
    return 0;
}
