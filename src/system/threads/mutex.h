// What a condition variable needs of a mutex.
#pragma once

struct mutex;

// Gives up a mutex, however often it was taken, and stores that count. Returns an error number.
int mutex_leave(struct mutex *mutex, unsigned *depth);
void mutex_return(struct mutex *mutex, unsigned depth);
