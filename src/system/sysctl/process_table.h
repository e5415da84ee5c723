// What Linux tells of each process, and the sysctl tables that show it.
#pragma once

#include "system/sysctl/reply.h"

#include <limits.h>
#include <sys/time.h>
#include <sys/types.h>

struct process_ids {
    unsigned real, effective, saved;
};

struct process {
    pid_t pid, parent, group, session, terminal_group;
    int terminal; // a Darwin device number, or -1
    int state;    // DARWIN_SRUN and the like
    int nice, threads, descriptor_capacity;
    bool is_running, is_traced;
    struct process_ids user, user_group;
    char name[NAME_MAX + 1];
    struct timeval start;
    // In nanoseconds.
    uint64_t start_since_boot, user_time, system_time, children_user_time, children_system_time;
    uint64_t virtual_size, resident_size, peak_resident_size, private_size;
    uint64_t minor_faults, major_faults;
};

// Returns 0 or a Darwin error number.
int describe_process(pid_t pid, struct process *process);

enum process_key { BY_NOTHING, BY_PID, BY_PARENT, BY_GROUP, BY_TERMINAL, BY_USER, BY_REAL_USER };

typedef int process_adder(struct reply *reply, const struct process *process);

// Calls `add` for each process that matches, until it returns an error.
int reply_each_process(struct reply *reply, enum process_key key, int value, process_adder *add);

int reply_processes(struct reply *reply, const int *query, unsigned count);
int reply_process_arguments(struct reply *reply, pid_t pid);
