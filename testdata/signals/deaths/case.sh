# shellcheck shell=bash
# A crash prints a backtrace, and the parent sees the signal that Darwin would have used.
program die die.c
abort=134 bus=135 segv=139 # as a Linux shell reports them

expect_status $segv run ./die blocked
expect_match stderr '^dyld\[[0-9]+\]: Segmentation fault: 11 at address 0x0$' \
    '^0 +die +0x[0-9a-f]{16} write_to \+ [0-9]+$'
expect_status $bus run ./die constant
expect_match stderr 'Bus error: 10' ' write_to \+ '
expect_status $segv run ./die call
expect_match stderr '^0 +\?\?\? ' '^1 .* call_nowhere \+ ' '^2 .* main \+ '
expect_status $segv run ./die library
expect_match stderr '^0 +libSystem' '^1 .* measure \+ ' '^2 .* main \+ '
expect_status $segv run ./die chain
expect_match stderr ' write_to \+ ' ' main \+ '

expect_status $segv run ./die overflow
expect_match stderr '^0 .* recurse \+ ' '^[0-9]{4,} .* main \+ '
expect_status $bus run ./die thread-overflow
expect_match stderr '^0 .* recurse \+ '

expect_status $segv run ./die sent
expect_no_match stderr '^dyld\['
expect_status $abort run ./die abort
expect_no_match stderr '^dyld\['
expect_match stdout handled buffered
