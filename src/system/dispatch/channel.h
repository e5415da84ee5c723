// An I/O channel. Operations pass its gate in order, then reads run in one lane and writes in
// another.
#pragma once

#include "system/dispatch/queue.h"

#include <sys/types.h>

enum direction { READING, WRITING, DIRECTIONS };

struct channel {
    struct object object;
    int fd, error;
    bool is_random, is_file;
    off_t origin;
    struct queue *gate, *lanes[DIRECTIONS];
    struct group *activity; // holds the channel until it closes, and each operation until it ends
    _Atomic bool is_closed, is_stopped;
    _Atomic size_t low_water, high_water;
    _Atomic uint64_t interval; // at which to report even less than the low water mark; 0 for never
    struct channel *next_shared;
};

// A reference to the channel that keeps dispatch_read and dispatch_write on a descriptor in order.
struct channel *shared_channel(int fd);
