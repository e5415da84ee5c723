// sdk: dlfcn.h
#pragma once

enum {
    DARWIN_RTLD_LAZY = 0x1,
    DARWIN_RTLD_NOW = 0x2,
    DARWIN_RTLD_LOCAL = 0x4,
    DARWIN_RTLD_GLOBAL = 0x8,
    DARWIN_RTLD_NOLOAD = 0x10,
    DARWIN_RTLD_NODELETE = 0x80,
    DARWIN_RTLD_FIRST = 0x100,
};

#define DARWIN_RTLD_NEXT ((void *)-1)
#define DARWIN_RTLD_DEFAULT ((void *)-2)
#define DARWIN_RTLD_SELF ((void *)-3)
#define DARWIN_RTLD_MAIN_ONLY ((void *)-5)
