#pragma once

void signals_install_fault_handlers(void);
