// Stands in for parts that are not written yet, so that the tree links.
#include "mydyld/dyld.h"
#include "mydyld/system.h"
#include <stdlib.h>
#define PENDING __attribute__((weak))
PENDING void threads_adopt_main_thread(void) {}
PENDING void signals_install_fault_handlers(void) {}
PENDING const char *system_adapt_code(const struct loader_code *code) { return (void)code, NULL; }
PENDING void system_forget_code(const void *header) { (void)header; }
PENDING void darwin_exit(int status) { exit(status); }
#define ABSENT(name) __asm__(".weak " #name "\n.set " #name ", absent");
__attribute__((used)) static void absent(void) { abort(); }
ABSENT(darwin___cxa_atexit)
ABSENT(darwin___cxa_finalize_ranges)
ABSENT(darwin__dyld_find_unwind_sections)
ABSENT(darwin__dyld_get_image_header)
ABSENT(darwin__dyld_get_image_name)
ABSENT(darwin__dyld_get_image_slide)
ABSENT(darwin__dyld_image_count)
ABSENT(darwin__dyld_objc_notify_register)
ABSENT(darwin__dyld_register_func_for_add_image)
ABSENT(darwin__dyld_register_func_for_remove_image)
ABSENT(darwin_dladdr)
ABSENT(darwin_dlopen)
ABSENT(darwin_dlsym)
ABSENT(darwin_dyld_get_program_sdk_version)
ABSENT(darwin_dyld_image_header_containing_address)
ABSENT(darwin_dyld_image_path_containing_address)
ABSENT(darwin_getsectiondata)
ABSENT(loader_free_thread_locals)
ABSENT(loader_halt_if_missing_import)
ABSENT(loader_interposed)
ABSENT(loader_missing_import_name)
ABSENT(loader_program)
ABSENT(loader_run_thread_local_destructors)
ABSENT(loader_vhalt)
ABSENT(start)
ABSENT(main)
