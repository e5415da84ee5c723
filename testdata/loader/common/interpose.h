#pragma once

#define INTERPOSE(replacement, original) \
    __attribute__((used, \
                   section("__DATA,__interpose"))) static const void *tuple_for_##original[] = { \
        (const void *)(replacement), (const void *)(original)}
