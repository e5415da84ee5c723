#include <mach-o/dyld.h>

static void added(const struct mach_header *header, intptr_t slide) {}
__attribute__((constructor)) static void start() { _dyld_register_func_for_add_image(added); }
