// A notification's name is a small file in shared memory, with a field for each of these.
#pragma once

#include <stdint.h>

enum notify_field {
    NOTIFY_POSTS, // changes at each post
    NOTIFY_STATE,
};

// For a registration, which lasts while the descriptor is open. -1 on failure.
int notify_name_open(const char *name);

// Before closing it. Removes the name if nobody else is registered.
void notify_name_leave(int file);

bool notify_name_post(const char *name);

uint64_t notify_name_read(int file, enum notify_field field);
bool notify_name_write(int file, enum notify_field field, uint64_t value);
