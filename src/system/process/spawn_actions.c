// posix_spawn's file actions: recorded by the parent, performed by the child.
#include "system/core/errors.h"
#include "system/descriptors/descriptors.h"
#include "system/files/files.h"
#include "system/process/spawn.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int darwin_posix_spawn_file_actions_init(struct file_actions **actions) {
    *actions = calloc(1, sizeof **actions);
    return *actions ? 0 : DARWIN_ENOMEM;
}

int darwin_posix_spawn_file_actions_destroy(struct file_actions **actions) {
    if (!actions || !*actions)
        return DARWIN_EINVAL;
    for (size_t i = 0; i < (*actions)->count; i++)
        free((*actions)->items[i].path);
    free(*actions);
    *actions = nullptr;
    return 0;
}

static int add(struct file_actions **actions, struct file_action action, const char *path) {
    if (!actions || !*actions)
        return DARWIN_EINVAL;
    if ((unsigned)action.descriptor >= DESCRIPTOR_LIMIT ||
        (unsigned)action.target >= DESCRIPTOR_LIMIT)
        return DARWIN_EBADF;
    if (path && strlen(path) >= DARWIN_PATH_MAX)
        return DARWIN_ENAMETOOLONG;
    struct file_actions *grown =
        realloc(*actions, sizeof *grown + ((*actions)->count + 1) * sizeof action);
    if (!grown)
        return DARWIN_ENOMEM;
    *actions = grown;
    if (path && !(action.path = strdup(path)))
        return DARWIN_ENOMEM;
    grown->items[grown->count++] = action;
    return 0;
}

int darwin_posix_spawn_file_actions_addopen(struct file_actions **actions, int descriptor,
                                            const char *path, int flags, int mode) {
    return add(actions, (struct file_action){ACTION_OPEN, descriptor, descriptor, flags, mode},
               path);
}

int darwin_posix_spawn_file_actions_addclose(struct file_actions **actions, int descriptor) {
    return add(actions, (struct file_action){ACTION_CLOSE, descriptor, descriptor}, nullptr);
}

int darwin_posix_spawn_file_actions_adddup2(struct file_actions **actions, int descriptor,
                                            int target) {
    return add(actions, (struct file_action){ACTION_DUP2, descriptor, target}, nullptr);
}

int darwin_posix_spawn_file_actions_addinherit_np(struct file_actions **actions, int descriptor) {
    return darwin_posix_spawn_file_actions_adddup2(actions, descriptor, descriptor);
}

int darwin_posix_spawn_file_actions_addchdir_np(struct file_actions **actions, const char *path) {
    return add(actions, (struct file_action){ACTION_CHDIR}, path);
}

int darwin_posix_spawn_file_actions_addfchdir_np(struct file_actions **actions, int descriptor) {
    return add(actions, (struct file_action){ACTION_FCHDIR, descriptor, descriptor}, nullptr);
}

static int open_as(const struct file_action *action) {
    int opened = darwin_open(action->path, action->open_flags, action->mode);
    if (opened < 0 || opened == action->target)
        return opened;
    int result = darwin_result(
        dup3(opened, action->target, action->open_flags & DARWIN_O_CLOEXEC ? O_CLOEXEC : 0));
    close(opened);
    return result;
}

// The child may share our memory, so this leaves the records of descriptors alone.
static int perform(const struct file_action *action) {
    switch (action->kind) {
    case ACTION_OPEN:
        return open_as(action);
    case ACTION_CLOSE:
        return darwin_result(close(action->descriptor));
    case ACTION_CHDIR:
        return darwin_result(chdir(action->path));
    case ACTION_FCHDIR:
        return darwin_result(fchdir(action->descriptor));
    default:
        if (action->descriptor == action->target)
            return darwin_result(fcntl(action->target, F_SETFD, 0));
        return darwin_result(dup2(action->descriptor, action->target));
    }
}

int perform_file_actions(const struct file_actions *actions) {
    for (size_t i = 0; i < actions->count; i++)
        if (perform(&actions->items[i]) < 0)
            return errno;
    return 0;
}
