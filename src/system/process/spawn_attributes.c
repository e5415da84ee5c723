// posix_spawn's attributes. Each function returns 0 or a Darwin error number.
#include "system/core/errors.h"
#include "system/process/spawn.h"
#include "system/threads/abi.h"

#include <stdlib.h>
#include <sys/param.h>

enum { CPU_SUBTYPE_ANY = -1 };

typedef struct spawn_attributes *handle;

int darwin_posix_spawnattr_init(handle *attributes) {
    *attributes = calloc(1, sizeof **attributes);
    return *attributes ? 0 : DARWIN_ENOMEM;
}

int darwin_posix_spawnattr_destroy(handle *attributes) {
    if (!attributes || !*attributes)
        return DARWIN_EINVAL;
    free(*attributes);
    *attributes = nullptr;
    return 0;
}

// Makes the assignment, unless the attributes have not been initialized.
#define IF_VALID(assignment) (attributes && *attributes ? ((assignment), 0) : DARWIN_EINVAL)

int darwin_posix_spawnattr_getflags(const handle *attributes, short *flags) {
    return IF_VALID(*flags = (*attributes)->flags);
}
int darwin_posix_spawnattr_setflags(const handle *attributes, int flags) {
    return IF_VALID((*attributes)->flags = flags);
}
int darwin_posix_spawnattr_getpgroup(const handle *attributes, pid_t *group) {
    return IF_VALID(*group = (*attributes)->group);
}
int darwin_posix_spawnattr_setpgroup(const handle *attributes, pid_t group) {
    return IF_VALID((*attributes)->group = group);
}
int darwin_posix_spawnattr_getsigmask(const handle *attributes, darwin_sigset_t *set) {
    return IF_VALID(*set = (*attributes)->mask);
}
int darwin_posix_spawnattr_setsigmask(const handle *attributes, const darwin_sigset_t *set) {
    return IF_VALID((*attributes)->mask = *set);
}
int darwin_posix_spawnattr_getsigdefault(const handle *attributes, darwin_sigset_t *set) {
    return IF_VALID(*set = (*attributes)->defaults);
}
int darwin_posix_spawnattr_setsigdefault(const handle *attributes, const darwin_sigset_t *set) {
    return IF_VALID((*attributes)->defaults = *set);
}
int darwin_posix_spawnattr_get_qos_class_np(const handle *attributes, unsigned *class) {
    return IF_VALID(*class = (*attributes)->qos_class);
}

int darwin_posix_spawnattr_set_qos_class_np(const handle *attributes, unsigned class) {
    if (class != DARWIN_QOS_CLASS_UTILITY && class != DARWIN_QOS_CLASS_BACKGROUND)
        return DARWIN_EINVAL;
    return IF_VALID((*attributes)->qos_class = class);
}

int darwin_posix_spawnattr_setarchpref_np(const handle *attributes, size_t count, const int *types,
                                          const int *subtypes, size_t *taken) {
    if (!attributes || !*attributes)
        return DARWIN_EINVAL;
    for (size_t i = 0; i < SPAWN_PREFERENCES; i++) {
        (*attributes)->cpu_types[i] = i < count ? types[i] : 0;
        (*attributes)->cpu_subtypes[i] = i < count && subtypes ? subtypes[i] : CPU_SUBTYPE_ANY;
    }
    if (taken)
        *taken = MIN(count, SPAWN_PREFERENCES);
    return 0;
}

int darwin_posix_spawnattr_getarchpref_np(const handle *attributes, size_t count, int *types,
                                          int *subtypes, size_t *given) {
    if (!attributes || !*attributes)
        return DARWIN_EINVAL;
    count = MIN(count, SPAWN_PREFERENCES);
    for (size_t i = 0; i < count; i++) {
        types[i] = (*attributes)->cpu_types[i];
        if (subtypes)
            subtypes[i] = (*attributes)->cpu_subtypes[i];
    }
    if (given)
        *given = count;
    return 0;
}

int darwin_posix_spawnattr_setbinpref_np(const handle *attributes, size_t count, const int *types,
                                         size_t *taken) {
    return darwin_posix_spawnattr_setarchpref_np(attributes, count, types, nullptr, taken);
}

int darwin_posix_spawnattr_getbinpref_np(const handle *attributes, size_t count, int *types,
                                         size_t *given) {
    return darwin_posix_spawnattr_getarchpref_np(attributes, count, types, nullptr, given);
}
