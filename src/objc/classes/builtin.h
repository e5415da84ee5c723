// Classes of the built-in libraries. They are built by calls when their library starts, because
// tables of pointers would be rebased at every launch of every program.
#pragma once

#include "objc/classes/class.h"
#include "objc_arch.h"

// Classes that images can import are kept together, so that they are known before they are built.
#define EXPORTED_CLASS [[gnu::section("exported_classes"), gnu::aligned(8)]] struct objc_class
bool is_exported_class(Class cls);

extern struct objc_class nsobject_class, protocol_class;
#define NSOBJECT_CLASS (&nsobject_class)
#define PROTOCOL_CLASS (&protocol_class)

void builtin_classes_start();

// Runs `define` with the runtime lock held: now, or if libobjc is not loaded, when it is.
void builtin_classes_add(void (*define)());

// The rest is for such a function. Classes belong to the library that was last named.
void builtin_library(const char *path);

// The metaclass is allocated if `meta` is null.
void builtin_class(Class cls, Class meta, Class superclass, const char *name);

// The name starts with - or +, or with * for a method that is both.
void builtin_method(Class cls, const char *name, void *function, const char *types);

// Makes the instances ignore retain and release.
void builtin_immortal(Class cls);

// Methods with many uses.
id method_returning_self(id self);
id method_returning_nil();

#define TYPES_VOID "v16@0:8"
#define TYPES_OBJECT "@16@0:8"
#define TYPES_CLASS "#16@0:8"
#define TYPES_UNSIGNED "Q16@0:8"
#define TYPES_BOOL BOOL_ENCODING "16@0:8"
#define TYPES_BOOL_FROM(argument) BOOL_ENCODING "24@0:8" argument "16"
#define TYPES_OBJECT_FROM(argument) "@24@0:8" argument "16"
#define TYPES_WITH_ZONE TYPES_OBJECT_FROM("^{_NSZone=}")

// nsobject.c
void nsobject_define();

// -description needs strings, so returns nil until Foundation sets this.
extern id (*nsobject_describe)(id self);
