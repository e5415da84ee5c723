// Also part of the exec shim.
#include "system/process/preload.h"

#include <stddef.h>
#include <string.h>

#define VARIABLE "LD_PRELOAD="

// The index of the entry, or of the null at the end.
static size_t find_entry(const char *const *environment) {
    size_t index = 0;
    while (environment[index] && strncmp(environment[index], VARIABLE, strlen(VARIABLE)) != 0)
        index++;
    return index;
}

bool remove_exec_shim(char **environment, char *shim) {
    char **entry = environment + find_entry((const char **)environment);
    char *start = *entry ? strstr(*entry, "/" EXEC_SHIM_PREFIX) : nullptr;
    if (!start)
        return false;
    char *list = *entry + strlen(VARIABLE), *end = start + strcspn(start, ": ");
    while (start > list && !strchr(": ", start[-1]))
        start--;
    if (shim)
        *(char *)mempcpy(shim, start, end - start < PATH_MAX ? end - start : 0) = '\0';

    if (start == list && !*end) {
        while ((entry[0] = entry[1]))
            entry++;
        return true;
    }
    // One separator goes with it.
    if (start > list)
        start--;
    else
        end++;
    memmove(start, end, strlen(end) + 1);
    return true;
}

void set_exec_shim(const char **environment, const char *shim, char entry[PRELOAD_ENTRY_SIZE]) {
    size_t index = find_entry(environment);
    if (environment[index]) {
        size_t size = strlen(environment[index]) + 1;
        if (size > PRELOAD_ENTRY_SIZE - PATH_MAX)
            return;
        environment[index] = memcpy(entry, environment[index], size);
        remove_exec_shim((char **)environment, nullptr);
    }
    if (!shim)
        return;
    if (environment[index] == entry) {
        stpcpy(stpcpy(strchr(entry, '\0'), ":"), shim);
        return;
    }
    stpcpy(stpcpy(entry, VARIABLE), shim);
    while (environment[index])
        index++;
    environment[index] = entry;
    environment[index + 1] = nullptr;
}
