// Where the values of sysctl variables come from.
#pragma once

#include "system/sysctl/reply.h"

enum fact {
    FACT_CONSTANT,
    // Numbers
    FACT_PROCESSORS,
    FACT_MEMORY,
    FACT_FREE_PAGES,
    FACT_CACHE_LINE,
    FACT_L1_INSTRUCTIONS,
    FACT_L1_DATA,
    FACT_L2,
    FACT_L3,
    FACT_CPU_FREQUENCY,
    FACT_TICK_FREQUENCY,
    FACT_PROCESS_LIMIT,
    FACT_USER_PROCESS_LIMIT,
    FACT_FILE_LIMIT,
    FACT_PROCESS_FILE_LIMIT,
    FACT_LISTEN_LIMIT,
    FACT_STACK_TOP,
    // Text and structures
    FACT_SYSTEM_NAME,
    FACT_KERNEL_RELEASE,
    FACT_KERNEL_VERSION,
    FACT_PRODUCT_VERSION,
    FACT_BUILD,
    FACT_MACHINE,
    FACT_MODEL,
    FACT_CPU_BRAND,
    FACT_LEVEL_NAME,
    FACT_STANDARD_PATH,
    FACT_HOST_NAME,
    FACT_DOMAIN_NAME,
    FACT_BOOT_UUID,
    FACT_BOOT_TIME,
    FACT_CLOCK_RATE,
    FACT_LOAD,
    FACT_SWAP,
    FACT_CACHE_SIZES,
    FACT_CACHE_SHARING,
};

int64_t fact_number(enum fact fact);
int reply_fact(struct reply *reply, enum fact fact);
