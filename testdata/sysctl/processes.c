// What sysctl and libproc tell of this process, and of a child that is this program again.
#include "../process/children.h"

#include <fcntl.h>
#include <libproc.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/sysctl.h>

static char *self;

static void check_kinfo(pid_t pid, pid_t parent) {
    struct kinfo_proc info;
    size_t size = sizeof info;
    CHECK_EQUAL(
        sysctl((int[]){CTL_KERN, KERN_PROC, KERN_PROC_PID, pid}, 4, &info, &size, nullptr, 0), 0);
    CHECK_EQUAL(size, sizeof info);
    CHECK_EQUAL(info.kp_proc.p_pid, pid);
    CHECK_EQUAL(info.kp_proc.p_stat, SRUN);
    CHECK_STRING(info.kp_proc.p_comm, "main");
    CHECK(labs(info.kp_proc.p_starttime.tv_sec - time(nullptr)) < 3600);
    CHECK_EQUAL(info.kp_eproc.e_ppid, parent);
    CHECK_EQUAL(info.kp_eproc.e_pgid, getpgrp());
    CHECK_EQUAL(info.kp_eproc.e_ucred.cr_uid, geteuid());
}

static void check_arguments(pid_t child) {
    static char buffer[8192];
    size_t size = sizeof buffer;
    CHECK_EQUAL(sysctl((int[]){CTL_KERN, KERN_PROCARGS2, child}, 3, buffer, &size, nullptr, 0), 0);
    CHECK_EQUAL(*(int *)buffer, 2);
    char *word = buffer + sizeof(int);
    CHECK_STRING(word, self);
    for (word += strlen(word); !*word;)
        word++;
    CHECK(memcmp(word, "other\0wait\0A=1", sizeof "other\0wait\0A=1") == 0);
}

static void check_libproc(pid_t pid, pid_t parent) {
    char path[PROC_PIDPATHINFO_MAXSIZE];
    CHECK_EQUAL(proc_pidpath(pid, path, sizeof path), strlen(self));
    CHECK_STRING(path, self);
    CHECK_EQUAL(proc_name(pid, path, sizeof path), strlen("main"));

    struct proc_taskallinfo all;
    CHECK_EQUAL(proc_pidinfo(pid, PROC_PIDTASKALLINFO, 0, &all, sizeof all), sizeof all);
    CHECK_EQUAL(all.pbsd.pbi_ppid, parent);
    CHECK(all.ptinfo.pti_threadnum >= 1 && all.ptinfo.pti_resident_size > 100000);
    CHECK(proc_pidinfo(pid, PROC_PIDTASKALLINFO, 0, &all, 8) == 0 && errno == ENOMEM);

    struct proc_vnodepathinfo folders;
    CHECK_EQUAL(proc_pidinfo(pid, PROC_PIDVNODEPATHINFO, 0, &folders, sizeof folders),
                sizeof folders);
    CHECK_STRING(folders.pvi_cdir.vip_path, getcwd(path, sizeof path));

    struct {
        struct rusage_info_v2 usage;
        long guard;
    } guarded = {.guard = 7};
    CHECK_EQUAL(proc_pid_rusage(pid, RUSAGE_INFO_V2, (rusage_info_t *)&guarded.usage), 0);
    CHECK(guarded.usage.ri_resident_size > 100000 && guarded.guard == 7);
}

static void check_own_resources() {
    char path[PROC_PIDPATHINFO_MAXSIZE];
    CHECK(proc_regionfilename(getpid(), (uintptr_t)check_own_resources, path, sizeof path) > 0);
    CHECK_STRING(path, self);
    int file = open(self, O_RDONLY | O_CLOEXEC);
    lseek(file, 7, SEEK_SET);
    struct vnode_fdinfowithpath info;
    CHECK_EQUAL(proc_pidfdinfo(getpid(), file, PROC_PIDFDVNODEPATHINFO, &info, sizeof info),
                sizeof info);
    CHECK_STRING(info.pvip.vip_path, self);
    CHECK(info.pfi.fi_openflags == FREAD && info.pfi.fi_offset == 7);

    CHECK_EQUAL(dup2(socket(AF_UNIX, SOCK_STREAM, 0), 200), 200);
    struct proc_fdinfo list[256];
    int count = proc_pidinfo(getpid(), PROC_PIDLISTFDS, 0, list, sizeof list) / sizeof *list;
    while (count > 0 && list[count - 1].proc_fd != 200)
        count--;
    CHECK(count > 0 && list[count - 1].proc_fdtype == PROX_FDTYPE_SOCKET);
}

static void check_gone(pid_t pid) {
    struct kinfo_proc info;
    size_t size = sizeof info;
    CHECK_EQUAL(
        sysctl((int[]){CTL_KERN, KERN_PROC, KERN_PROC_PID, pid}, 4, &info, &size, nullptr, 0), 0);
    CHECK_EQUAL(size, 0);
    CHECK(proc_pidinfo(pid, PROC_PIDTBSDINFO, 0, &info, sizeof info) == 0 && errno == ESRCH);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        raise(SIGSTOP);
        return sleep(30); // not for ever, in case the parent fails
    }
    self = realpath(argv[0], nullptr);
    pid_t child, children[4];
    CHECK_EQUAL(posix_spawn(&child, self, nullptr, nullptr, WORDS("other", "wait"), WORDS("A=1")),
                0);
    CHECK_EQUAL(waitpid(child, nullptr, WUNTRACED), child);
    kill(child, SIGCONT);

    check_kinfo(getpid(), getppid());
    check_kinfo(child, getpid());
    check_arguments(child);
    check_libproc(getpid(), getppid());
    check_libproc(child, getpid());
    check_own_resources();
    CHECK_EQUAL(proc_listchildpids(getpid(), children, sizeof children), 1);
    CHECK_EQUAL(children[0], child);

    kill(child, SIGKILL);
    CHECK_EQUAL(status_of(child), SIGKILL);
    check_gone(child);
}
