// The environment. The host's functions do the editing, so that the host's libc sees TZ change too.
#include "system/process/environment.h"

#include "mydyld/loader.h"
#include "system/core/errors.h"
#include "system/process/locks.h"
#include "system/process/process.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char **program_environment() { return *loader_program()->vars.environ; }

// On Darwin one thread may call getenv while another calls setenv. An old program holds `environ`
// itself, so the host's is brought up to date around each use.
static void begin_use() {
    process_lock(LOCK_ENVIRONMENT);
    environ = program_environment();
}

static int finish_edit(int host_result) {
    *loader_program()->vars.environ = environ;
    process_unlock(LOCK_ENVIRONMENT);
    return darwin_result(host_result);
}

// The name may end in "=", and may be empty.
char *darwin_getenv(const char *name) {
    if (!name)
        return nullptr;
    size_t length = strcspn(name, "=");
    char *value = nullptr;
    begin_use();
    for (char **entry = environ; entry && *entry && !value; entry++)
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            value = *entry + length + 1;
    process_unlock(LOCK_ENVIRONMENT);
    return value;
}

int darwin_setenv(const char *name, const char *value, int overwrite) {
    if (*value == '=') // as in 4.4BSD, which took it for the separator
        value++;
    begin_use();
    return finish_edit(setenv(name, value, overwrite));
}

int darwin_unsetenv(const char *name) {
    begin_use();
    return finish_edit(unsetenv(name));
}

int darwin_putenv(char *entry) {
    if (!entry || !strchr(entry, '='))
        return darwin_fail(DARWIN_EINVAL);
    begin_use();
    return finish_edit(putenv(entry));
}
