// Each entry passes its method's variadic arguments as a darwin_va_list, after the fixed ones.
#include "export_macros.inc"

VARIADIC_ADAPTER string_with_format_entry, string_with_format, 3
VARIADIC_ADAPTER init_with_format_entry, init_with_format, 3
VARIADIC_ADAPTER raise_format_entry, raise_format, 4
