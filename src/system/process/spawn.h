// posix_spawn. A program's attributes and file actions are pointers to these structures.
#pragma once

#include "system/process/abi.h"
#include "system/signals/abi.h"

#include <sys/types.h>

enum { SPAWN_PREFERENCES = 4 };

struct spawn_attributes {
    short flags;
    pid_t group;
    darwin_sigset_t mask, defaults;
    int cpu_types[SPAWN_PREFERENCES], cpu_subtypes[SPAWN_PREFERENCES]; // a type of 0 ends the list
    unsigned qos_class;
};

enum file_action_kind { ACTION_OPEN, ACTION_CLOSE, ACTION_DUP2, ACTION_CHDIR, ACTION_FCHDIR };

struct file_action {
    enum file_action_kind kind;
    int descriptor, target; // the same, except for dup2
    int open_flags, mode;
    char *path;
};

struct file_actions {
    size_t count;
    struct file_action items[];
};

// Each returns 0 or a Darwin error number.
int darwin_posix_spawn(pid_t *pid, const char *path, struct file_actions *const *actions,
                       struct spawn_attributes *const *attributes, char *const *argv,
                       char *const *envp);
int darwin_posix_spawn_file_actions_init(struct file_actions **actions);
int darwin_posix_spawn_file_actions_destroy(struct file_actions **actions);
int darwin_posix_spawn_file_actions_addclose(struct file_actions **actions, int descriptor);
int darwin_posix_spawn_file_actions_adddup2(struct file_actions **actions, int descriptor,
                                            int target);

// For the child.
int perform_file_actions(const struct file_actions *actions);
