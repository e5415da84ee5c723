// One thread keeps every timer of dispatch.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct timer {
    // Runs under the timers' lock, so it must neither block nor call the program.
    void (*fire)(struct timer *timer, uint64_t expirations);
    uint64_t deadline, interval; // FOREVER if there is none
    uint64_t sequence;           // orders timers with one deadline
    size_t position;             // in the heap, from 1; 0 if not in it
};

// A deadline of FOREVER stops it, and it is not firing once this returns.
void set_timer(struct timer *timer, uint64_t deadline, uint64_t interval);
