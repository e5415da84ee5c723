// What the process subject offers the rest of the project.
#pragma once

enum { DARWIN_GROUP_LIMIT = 16 };

// The words, ending in null, that start the loader for "x86_64" or "arm64". If there is none,
// returns null and sets *advice to what to install.
const char *const *process_loader_words(const char *arch, const char **advice);

// Takes the exec shim out of LD_PRELOAD, in place. The launch calls this before it lays out the
// program's environment, since a static Linux parent passes the variable on.
void process_hide_exec_shim(char **environment);

char *darwin_getenv(const char *name);
int darwin_setenv(const char *name, const char *value, int overwrite);
int darwin_atexit(void (*function)());

// Runs the program's pthread_atfork handlers around the host's.
int darwin_fork();
int darwin_vfork();

int darwin_waitpid(int pid, int *status, int options);
int wait_status_to_darwin(int host);
