#include "system/kqueue/kqueue.h"

// Nothing marks a descriptor as watched, or as a kqueue, yet.
void kqueue_forget_watched(int descriptor) { (void)descriptor; }
bool kqueue_did_duplicate(int original, int copy) { return original != copy; }
void kqueue_will_close(int descriptor) { (void)descriptor; }
