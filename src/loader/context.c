#include "loader/context.h"

#include "arch/arch.h"

#include <stdlib.h>

struct context context;

struct macho_arch host_processor() {
    struct macho_arch host;
    if (!macho_arch_named(arch_is_haswell() ? "x86_64h" : ARCH_NAME, &host))
        abort();
    return host;
}
