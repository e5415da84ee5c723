#include "loader/context.h"

#include "arch/arch.h"
#include "loader/image.h"

#include <stdlib.h>

struct context context;

struct macho_arch host_processor(void) {
    struct macho_arch host;
    if (!macho_arch_named(arch_is_haswell() ? "x86_64h" : ARCH_NAME, &host))
        abort();
    return host;
}

bool flat_namespace_is_forced(void) {
    return settings.force_flat_namespace || context.program->macho.header->flags & MH_FORCE_FLAT;
}
