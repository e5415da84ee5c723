// Small things that are done to a descriptor through the host.
#pragma once

// Closes a descriptor that the program never saw, keeping errno. Returns `result`.
long close_after(int fd, long result);

// For host calls that take only a path, or that refuse an O_PATH descriptor.
struct descriptor_link {
    char path[sizeof "/proc/self/fd/-2147483648"];
};

struct descriptor_link link_to_descriptor(int fd);

// One of the host's integer SOL_SOCKET options, or -1 with a host errno.
int host_socket_option(int fd, int name);

// What the host's poll says of reading, without waiting.
unsigned host_read_events_now(int fd);
