#include "mydyld/system.h"
__attribute__((weak)) const char *system_adapt_code(const struct loader_code *code) {
    return (void)code, NULL;
}
__attribute__((weak)) void system_forget_code(const void *header) { (void)header; }
