// All that libSystem does at launch. The rest sets itself up on first use.
#include "mydyld/system.h"
#include "system/signals/startup.h"
#include "system/syscalls/syscalls.h"
#include "system/threads/startup.h"

uintptr_t darwin___stack_chk_guard;

void system_initialize() {
    threads_adopt_main_thread();
    signals_install_fault_handlers(commpage_map_on_fault);
}
