// Immutable bytes, in pieces that are shared rather than copied.
#pragma once

#include "system/dispatch/object.h"

struct piece {
    struct data *owner; // of the buffer
    const char *bytes;
    size_t size;
};

struct data {
    struct object object;
    size_t size, piece_count;
    void *destructor; // set if it is the owner of its one piece
    struct piece *pieces;
};

extern struct data darwin__dispatch_data_empty;

// Takes over a buffer from malloc.
struct data *data_from_allocation(void *buffer, size_t size);

struct data *darwin_dispatch_data_create_concat(struct data *first, struct data *second);
struct data *darwin_dispatch_data_create_subrange(struct data *data, size_t offset, size_t size);
