#pragma once

// Just before the program is entered: prints DYLD_PRINT_STATISTICS and writes MYDYLD_TRACE.
void report_launch_timing();
