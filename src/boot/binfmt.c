#include "boot/binfmt.h"

#include "arch/arch.h"
#include "boot/launch.h"
#include "loader/support/report.h"
#include "system/process/process.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mount.h>
#include <sys/utsname.h>
#include <unistd.h>

#define TABLE "/proc/sys/fs/binfmt_misc"

// A rule is ":NAME:M::BYTES:MASK:LOADER:P", where P keeps argv[0]. A thin file must be an
// MH_EXECUTE, of any subtype. A Java class has a fat file's magic, but where that counts its slices
// a class has its version, which is at least 45: so the count must be below 32.
#define THIN(processor) \
    "\\xcf\\xfa\\xed\\xfe" processor "\\x00\\x00\\x01\\x00\\x00\\x00\\x00\\x02\\x00\\x00\\x00:" \
    "\\xff\\xff\\xff\\xff\\xff\\xff\\xff\\xff\\x00\\x00\\x00\\x00\\xff\\xff\\xff\\xff"
#define FAT "\\xca\\xfe\\xba\\xbe\\x00\\x00\\x00\\x00:\\xff\\xff\\xff\\xfe\\xff\\xff\\xff\\xe0"
#define RULE_FORMAT ":mydyld-%s:M::%s:%s:P\n"

static const struct rule {
    char name[8], pattern[sizeof THIN("\\x00")];
} rules[] = {{"x86_64", THIN("\\x07")}, {"arm64", THIN("\\x0c")}, {"fat", FAT}};

#define FOR_EACH_RULE(rule) \
    for (const struct rule *(rule) = rules; (rule) < rules + sizeof rules / sizeof *rules; (rule)++)

static bool kernel_reports_flags() {
    struct utsname kernel;
    return uname(&kernel) || strverscmp(kernel.release, "5.12") >= 0;
}

// Before Linux 5.12 the only sign is that the file given to exec is not us, but an argument: the
// first, or as late as the fourth if it is a script whose interpreter is the Mach-O program.
bool started_by_binfmt(int argc, char **argv) {
    enum { PRESERVES_ARGV0 = 1, LAST_POSITION = 4 };
    if (argc < 3)
        return false;
    if (getauxval(AT_FLAGS) & PRESERVES_ARGV0)
        return true;
    const char *executed = (const char *)getauxval(AT_EXECFN);
    for (int i = 0; executed && i < argc && i <= LAST_POSITION; i++)
        if (strcmp(argv[i], executed) == 0)
            return i > 0 && !kernel_reports_flags();
    return false;
}

[[noreturn]] static void give_up(const char *subject, const char *cause) {
    complain("mydyld", subject, cause);
    exit(STATUS_CANNOT_RUN);
}

static const char *own_path(const char *option) {
    const char *advice, *const *words = process_loader_words(ARCH_NAME, &advice);
    if (!words)
        give_up(option, "cannot find the loader's own path");
    if (words[1])
        give_up(option, "this loader is emulated; use the host's mydyld, which starts it");
    if (strpbrk(words[0], ":\n"))
        give_up(words[0], "a binfmt_misc rule cannot hold a path with a colon or a newline");
    return words[0];
}

void print_binfmt_rules() {
    const char *loader = own_path("--binfmt");
    FOR_EACH_RULE (rule)
        printf(RULE_FORMAT, rule->name, rule->pattern, loader);
    exit(fflush(stdout) != 0);
}

static void must(bool succeeded, const char *step, const char *advice) {
    if (succeeded)
        return;
    fail("cannot %s (%s): %s", step, strerror(errno), advice);
    give_up("--shell", failure_text());
}

// The kernel's control files take each setting in a single write.
PRINTF_LIKE(2) static bool write_setting(const char *path, const char *format, ...) {
    char text[PATH_MAX + sizeof(struct rule) + sizeof RULE_FORMAT];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    return fd >= 0 && write(fd, text, (size_t)length) == length && close(fd) == 0;
}

static void enter_user_namespace(int other_namespaces, uid_t user, gid_t group) {
    uid_t outer_user = geteuid();
    gid_t outer_group = getegid();
    must(unshare(CLONE_NEWUSER | other_namespaces) == 0 &&
             write_setting("/proc/self/setgroups", "deny") &&
             write_setting("/proc/self/uid_map", "%u %u 1", user, outer_user) &&
             write_setting("/proc/self/gid_map", "%u %u 1", group, outer_group),
         "make a user namespace",
         "the kernel's settings, a security module or a container forbid it; "
         "root can register the rules of mydyld --binfmt instead");
}

// Only a namespace's root may write its table. A second namespace inside the first inherits the
// table, and gives the user their own ids back.
static void register_privately(const char *loader) {
    uid_t user = geteuid();
    gid_t group = getegid();
    enter_user_namespace(CLONE_NEWNS, 0, 0);
    must(mount("binfmt_misc", TABLE, "binfmt_misc", MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr) == 0,
         "mount a private binfmt_misc",
         "that needs Linux 6.7 with binfmt_misc loaded, and no security module that forbids it");
    FOR_EACH_RULE (rule)
        must(write_setting(TABLE "/register", RULE_FORMAT, rule->name, rule->pattern, loader),
             "register the loader", "the kernel refuses the rule that mydyld --binfmt prints");
    enter_user_namespace(0, user, group);
}

// No process stays in between, so the exit status and signals need no passing on.
void run_with_binfmt_rules(char **command) {
    if (getauxval(AT_SECURE))
        give_up("--shell", "not allowed in a set-user-ID or set-group-ID loader");
    register_privately(own_path("--shell"));
    char *preferred = getenv("SHELL");
    char *shell[] = {preferred && *preferred ? preferred : (char *)"/bin/sh", nullptr};
    command = *command ? command : shell;
    execvp(command[0], command);
    int problem = errno;
    complain("mydyld", command[0], strerror(problem));
    exit(problem == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN);
}
