// The built shims, as data in mydyld. The build defines their paths.
#include "system/process/shim_file.h"

static const uint8_t own[] = {
#embed OWN_SHIM
};
const struct bytes own_shim = {own, sizeof own};

#ifdef BUILDERS_SHIM
static const uint8_t builders[] = {
#embed BUILDERS_SHIM
};
const struct bytes builders_shim = {builders, sizeof builders};
#else
const struct bytes builders_shim = {own, 0};
#endif
