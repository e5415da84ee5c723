// The names and sizes that every task starts out knowing.
#include "arch/arch.h"
#include "system/mach/mach.h"

#include <unistd.h>

darwin_mach_port_t darwin_mach_task_self_ = MACH_TASK_NAME;
darwin_mach_port_t darwin_bootstrap_port; // null: there is no launchd to ask for services

uintptr_t darwin_vm_page_size = DARWIN_PAGE_SIZE;
uintptr_t darwin_vm_page_mask = DARWIN_PAGE_SIZE - 1;
int darwin_vm_page_shift = __builtin_ctz(DARWIN_PAGE_SIZE);

darwin_mach_port_t darwin_mach_task_self() { return MACH_TASK_NAME; }
darwin_mach_port_t darwin_mach_host_self() { return MACH_HOST_NAME; }
darwin_mach_port_t darwin_mach_thread_self() { return mach_name_of_thread(gettid()); }
int darwin_mach_task_is_self(darwin_mach_port_t task) { return task == MACH_TASK_NAME; }
