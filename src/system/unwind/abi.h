// sdk: execinfo.h
#pragma once

#include <stdint.h>

struct darwin_image_offset {
    unsigned char uuid[16];
    uint32_t offset;
};
