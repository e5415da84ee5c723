// NSProcessInfo.
#include "frameworks/foundation/foundation.h"
#include "mydyld/loader.h"
#include "system/core/presented_version.h"

#include <unistd.h>

EXPORTED_CLASS nsprocessinfo_class;

static id shared_process_info() {
    static struct objc_object shared;
    shared.isa = (uintptr_t)&nsprocessinfo_class;
    return &shared;
}

static id process_name_string() {
    return autoreleased(cf_string_from_utf8(*loader_program()->vars.progname));
}

static id version_string() {
    return autoreleased(
        cf_string_from_utf8("Version " PRESENTED_PRODUCT_VERSION " (Build " PRESENTED_BUILD ")"));
}

struct version {
    long major, minor, patch;
};

static struct version version() {
    return (struct version){PRESENTED_MAJOR, PRESENTED_MINOR, PRESENTED_PATCH};
}

void define_process_info_class() {
    Class cls = &nsprocessinfo_class;
    builtin_class(cls, nullptr, NSOBJECT_CLASS, "NSProcessInfo");
    builtin_immortal(cls);
    builtin_method(cls, "+processInfo", shared_process_info, TYPES_OBJECT);
    builtin_method(cls, "-processName", process_name_string, TYPES_OBJECT);
    builtin_method(cls, "-processIdentifier", getpid, "i16@0:8");
    builtin_method(cls, "-operatingSystemVersionString", version_string, TYPES_OBJECT);
    builtin_method(cls, "-operatingSystemVersion", version, "{?=qqq}16@0:8");
}
