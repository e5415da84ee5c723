// sysconf and confstr.
#include "arch/arch.h"
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/descriptors/descriptors.h"
#include "system/process/process.h"
#include "system/process/user_folder.h"
#include "system/sysctl/sysconf_abi.h"
#include "system/sysctl/sysctl.h"

#include <limits.h>
#include <stdio.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

enum { POSIX_2001 = 200112 };

// A name that is left out is an option that Darwin lacks, or a limit that it does not have.
static const int constants[] = {
    [DARWIN__SC_ARG_MAX] = DARWIN_ARGUMENT_LIMIT,
    [DARWIN__SC_CLK_TCK] = 100,
    [DARWIN__SC_NGROUPS_MAX] = DARWIN_GROUP_LIMIT,
    [DARWIN__SC_JOB_CONTROL] = POSIX_2001,
    [DARWIN__SC_SAVED_IDS] = 1,
    [DARWIN__SC_VERSION] = POSIX_2001,
    [DARWIN__SC_BC_BASE_MAX] = 99,
    [DARWIN__SC_BC_DIM_MAX] = 2048,
    [DARWIN__SC_BC_SCALE_MAX] = 99,
    [DARWIN__SC_BC_STRING_MAX] = 1000,
    [DARWIN__SC_COLL_WEIGHTS_MAX] = 2,
    [DARWIN__SC_EXPR_NEST_MAX] = 32,
    [DARWIN__SC_LINE_MAX] = 2048,
    [DARWIN__SC_RE_DUP_MAX] = 255,
    [DARWIN__SC_2_VERSION] = POSIX_2001,
    [DARWIN__SC_2_C_BIND] = POSIX_2001,
    [DARWIN__SC_2_C_DEV] = POSIX_2001,
    [DARWIN__SC_2_CHAR_TERM] = POSIX_2001,
    [DARWIN__SC_2_FORT_RUN] = POSIX_2001,
    [DARWIN__SC_2_LOCALEDEF] = POSIX_2001,
    [DARWIN__SC_2_SW_DEV] = POSIX_2001,
    [DARWIN__SC_2_UPE] = POSIX_2001,
    [DARWIN__SC_TZNAME_MAX] = 255,
    [DARWIN__SC_PAGESIZE] = DARWIN_PAGE_SIZE,
    [DARWIN__SC_MEMORY_PROTECTION] = POSIX_2001,
    [DARWIN__SC_FSYNC] = POSIX_2001,
    [DARWIN__SC_AIO_LISTIO_MAX] = 90,
    [DARWIN__SC_AIO_MAX] = 90,
    [DARWIN__SC_MAPPED_FILES] = POSIX_2001,
    [DARWIN__SC_SEM_NSEMS_MAX] = 87381,
    [DARWIN__SC_SEM_VALUE_MAX] = 32767,
    [DARWIN__SC_IOV_MAX] = 1024,
    [DARWIN__SC_GETGR_R_SIZE_MAX] = 4096,
    [DARWIN__SC_GETPW_R_SIZE_MAX] = 4096,
    [DARWIN__SC_HOST_NAME_MAX] = 255,
    [DARWIN__SC_LOGIN_NAME_MAX] = 255,
    [DARWIN__SC_READER_WRITER_LOCKS] = POSIX_2001,
    [DARWIN__SC_REGEXP] = POSIX_2001,
    [DARWIN__SC_SHELL] = POSIX_2001,
    [DARWIN__SC_SPAWN] = POSIX_2001,
    [DARWIN__SC_THREAD_ATTR_STACKADDR] = POSIX_2001,
    [DARWIN__SC_THREAD_ATTR_STACKSIZE] = POSIX_2001,
    [DARWIN__SC_THREAD_DESTRUCTOR_ITERATIONS] = 4,
    [DARWIN__SC_THREAD_KEYS_MAX] = 512,
    [DARWIN__SC_THREAD_PROCESS_SHARED] = POSIX_2001,
    [DARWIN__SC_THREAD_SAFE_FUNCTIONS] = POSIX_2001,
    [DARWIN__SC_THREAD_STACK_MIN] = MAX(8192, DARWIN_PAGE_SIZE),
    [DARWIN__SC_THREADS] = POSIX_2001,
    [DARWIN__SC_TTY_NAME_MAX] = 255,
    [DARWIN__SC_V6_LP64_OFF64] = 1,
    [DARWIN__SC_V6_LPBIG_OFFBIG] = 1,
    [DARWIN__SC_ATEXIT_MAX] = INT_MAX,
    [DARWIN__SC_XOPEN_CRYPT] = 1,
    [DARWIN__SC_XOPEN_ENH_I18N] = 1,
    [DARWIN__SC_XOPEN_SHM] = 1,
    [DARWIN__SC_XOPEN_UNIX] = 1,
    [DARWIN__SC_XOPEN_VERSION] = 600,
    [DARWIN__SC_IPV6] = POSIX_2001,
    [DARWIN__SC_SYMLOOP_MAX] = 32,
    [DARWIN__SC_XOPEN_XCU_VERSION] = 4,
    [DARWIN__SC_XBS5_LP64_OFF64] = 1,
    [DARWIN__SC_XBS5_LPBIG_OFFBIG] = 1,
    [DARWIN__SC_PASS_MAX] = 128,
};

static long child_limit() {
    struct rlimit limit;
    getrlimit(RLIMIT_NPROC, &limit);
    return limit.rlim_cur <= INT_MAX ? (long)limit.rlim_cur : -1;
}

long darwin_sysconf(int name) {
    switch (name) {
    case DARWIN__SC_CHILD_MAX:
        return child_limit();
    case DARWIN__SC_OPEN_MAX:
    case DARWIN__SC_STREAM_MAX:
        return darwin_getdtablesize();
    case DARWIN__SC_NPROCESSORS_CONF:
    case DARWIN__SC_NPROCESSORS_ONLN:
        return usable_processor_count();
    case DARWIN__SC_PHYS_PAGES:
        return physical_memory_size() / DARWIN_PAGE_SIZE;
    }
    if (name < 1 || name >= (int)COUNT_OF(constants))
        return darwin_fail(DARWIN_EINVAL);
    return constants[name] ? constants[name] : -1;
}

// Darwin gives each user three folders that no one else can enter.
static const char *private_folder(const char *name, char path[PATH_MAX]) {
    if (!user_folder(USER_FOLDER_TEMPORARY, path) || !make_private_subfolder(path, name)) {
        darwin_fail(DARWIN_EIO);
        return nullptr;
    }
    return path;
}

static const char *configuration_text(int name, char path[PATH_MAX]) {
    switch (name) {
    case DARWIN__CS_PATH:
        return DARWIN_STANDARD_PATH;
    case DARWIN__CS_POSIX_V6_WIDTH_RESTRICTED_ENVS:
        return "_POSIX_V6_LP64_OFF64";
    case DARWIN__CS_DARWIN_USER_DIR:
        return private_folder("0/", path);
    case DARWIN__CS_DARWIN_USER_TEMP_DIR:
        return private_folder("T/", path);
    case DARWIN__CS_DARWIN_USER_CACHE_DIR:
        return private_folder("C/", path);
    }
    bool is_compiler_option =
        (name > DARWIN__CS_PATH && name < DARWIN__CS_POSIX_V6_WIDTH_RESTRICTED_ENVS) ||
        (name >= DARWIN__CS_XBS5_ILP32_OFF32_CFLAGS &&
         name <= DARWIN__CS_XBS5_LPBIG_OFFBIG_LINTFLAGS);
    if (is_compiler_option)
        return "";
    darwin_fail(DARWIN_EINVAL);
    return nullptr;
}

size_t darwin_confstr(int name, char *buffer, size_t size) {
    char path[PATH_MAX];
    const char *text = configuration_text(name, path);
    return text ? snprintf(buffer, buffer ? size : 0, "%s", text) + 1 : 0;
}
