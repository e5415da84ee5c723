// Random bytes that are fit for keys.
#pragma once

#include <stddef.h>
#include <stdint.h>

void darwin_arc4random_buf(void *buffer, size_t size);
uint32_t darwin_arc4random();
int darwin_getentropy(void *buffer, size_t size);
