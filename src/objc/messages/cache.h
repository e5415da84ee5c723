// Each class's map from selector to implementation. Anyone may read it at any time; changing it
// takes the runtime lock.
#pragma once

#include "objc/compiled.h"

extern struct empty_cache darwin__objc_empty_cache;
#define EMPTY_CACHE ((struct method_cache *)&darwin__objc_empty_cache)

// A null implementation records that the class has no such method.
bool cache_find(Class cls, SEL selector, IMP *imp);
void cache_fill(Class cls, SEL selector, IMP imp);

// A null selector stands for all.
void cache_forget(Class cls, SEL selector);

// Only once no thread can be sending to the class.
void cache_free(Class cls);
