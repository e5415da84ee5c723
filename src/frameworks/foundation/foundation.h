// The few classes of Foundation that a program needs in order to log, and to report an exception.
#pragma once

#include "frameworks/core_foundation/string.h"
#include "objc/classes/builtin.h"

// Runs when both CoreFoundation and libobjc are loaded.
void foundation_define_classes();

void define_string_classes();
void define_exception_class();
void define_process_info_class();

// Makes CoreFoundation's reference counts a class's.
void define_bridged_methods(Class cls);

id autoreleased(void *object);
id formatted_string(const struct cf_string *format, darwin_va_list list);

// Lasts as long as the string, or else the current pool.
const char *utf8_string(const struct cf_string *string);

void foundation_log(const char *text);

// Entries for the methods that take `...`, made in variadic_methods.S.
void string_with_format_entry();
void init_with_format_entry();
void raise_format_entry();
