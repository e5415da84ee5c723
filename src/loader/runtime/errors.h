// dlerror's per-thread message.
#pragma once

void clear_error(void);

// Takes the loader's current failure as this thread's error.
void set_error_from_failure(void);

char *darwin_dlerror(void);
void free_thread_error(void);
