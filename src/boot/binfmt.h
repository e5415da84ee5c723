// binfmt_misc, through which Linux itself starts a Mach-O program with mydyld.
#pragma once

// Whether the arguments are "mydyld PATH ARGV0 ARGUMENT...".
bool started_by_binfmt(int argc, char **argv);

// --binfmt: prints the rules that name this loader, as a binfmt.d file has them.
[[noreturn]] void print_binfmt_rules();

// --shell: becomes the command, or a shell if that is empty, where those rules are in force.
[[noreturn]] void run_with_binfmt_rules(char **command);
