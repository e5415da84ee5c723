// What the fuzz targets share.
#pragma once

#include "macho/file.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) \
    ((condition) ? (void)0 \
                 : (fprintf(stderr, "%s:%d: not %s\n", __FILE__, __LINE__, #condition), abort()))

// A Mach-O file is mostly padding, which would soak up the mutations. So in an input, "@@@@" and a
// 16-bit number say where the bytes after them go, in units of 8. The caller frees the file.
struct bytes unpack_input(const uint8_t *data, size_t size);

// Finds the slices of a file that has been unpacked.
bool identify_input(struct bytes bytes, struct macho_file *file);

// Unpacks an input into the file "input".
void write_input(const uint8_t *data, size_t size);

// A copy with nothing readable around it. The caller frees it.
struct bytes isolate(struct bytes bytes);

// Reads the first byte, the last and one in each page, so that a range that is not readable
// crashes.
void touch(const void *start, size_t size);
