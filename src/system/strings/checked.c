// What _FORTIFY_SOURCE and the stack protector call. The last argument is the destination's size.
#include "system/core/errors.h"
#include "system/strings/strings.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void darwin___chk_fail_overflow() {
    dprintf(STDERR_FILENO, "detected buffer overflow\n");
    __builtin_trap();
}

void darwin___stack_chk_fail() { stop_program("stack buffer overflow"); }

static void require_room(size_t needed, size_t room) {
    if (needed > room)
        darwin___chk_fail_overflow();
}

void *darwin___memmove_chk(void *destination, const void *source, size_t size, size_t room) {
    require_room(size, room);
    return memmove(destination, source, size);
}

void *darwin___memset_chk(void *destination, int byte, size_t size, size_t room) {
    require_room(size, room);
    return memset(destination, byte, size);
}

void *darwin___memccpy_chk(void *destination, const void *source, int last, size_t size,
                           size_t room) {
    require_room(size, room);
    return memccpy(destination, source, last, size);
}

char *darwin___stpcpy_chk(char *destination, const char *source, size_t room) {
    size_t length = strlen(source);
    return (char *)darwin___memmove_chk(destination, source, length + 1, room) + length;
}

char *darwin___strcpy_chk(char *destination, const char *source, size_t room) {
    return darwin___memmove_chk(destination, source, strlen(source) + 1, room);
}

char *darwin___stpncpy_chk(char *destination, const char *source, size_t size, size_t room) {
    require_room(size, room);
    return stpncpy(destination, source, size);
}

char *darwin___strncpy_chk(char *destination, const char *source, size_t size, size_t room) {
    require_room(size, room);
    return strncpy(destination, source, size);
}

char *darwin___strncat_chk(char *destination, const char *source, size_t limit, size_t room) {
    size_t used = strlen(destination), added = strnlen(source, limit);
    require_room(used + added + 1, room);
    memmove(destination + used, source, added);
    destination[used + added] = '\0';
    return destination;
}

char *darwin___strcat_chk(char *destination, const char *source, size_t room) {
    return darwin___strncat_chk(destination, source, strlen(source), room);
}

size_t darwin___strlcpy_chk(char *destination, const char *source, size_t size, size_t room) {
    require_room(size, room);
    return darwin_strlcpy(destination, source, size);
}

size_t darwin___strlcat_chk(char *destination, const char *source, size_t size, size_t room) {
    require_room(size, room);
    return darwin_strlcat(destination, source, size);
}
