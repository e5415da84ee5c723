// binfmt_misc, through which Linux itself starts a Mach-O program with mydyld.
#pragma once

#include <stdbool.h>

// Whether the arguments are "mydyld PATH ARGV0 ARGUMENT...".
bool started_by_binfmt(int argc, char **argv);

// --binfmt: prints the rules that name this loader, as a binfmt.d file has them.
_Noreturn void print_binfmt_rules(void);

// --shell: becomes the command, or a shell if that is empty, where those rules are in force.
_Noreturn void run_with_binfmt_rules(char **command);
