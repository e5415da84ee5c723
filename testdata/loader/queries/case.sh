# shellcheck shell=bash disable=SC2154
# dyld's private and deprecated calls.
library libquery.A.dylib -current_version 3.2.1
program main main.c ./libquery.A.dylib -Wl,-platform_version,macos,13.1,14.2 -Wl,-undefined,dynamic_lookup
library libquery.A.dylib -current_version 4.0
bundle plug "$root/testdata/loader/common/library.c" -DNAME=plug
bundle plug2 "$root/testdata/loader/common/library.c" -DNAME=plug -DTEXT=two
expect_output ok run ./main

# The Objective-C hook needs no libobjc.
dylib marked marked.c
bundle marked-bundle marked.c
program hook hook.c ./marked ./libquery.A.dylib -Wl,-undefined,dynamic_lookup
expect_output "constructor mapped:marked init:marked added mapped:marked-bundle init:marked-bundle constructor unmapped:marked-bundle" \
    run ./hook
expect_output "constructor mapped:marked added mapped:marked-bundle constructor unmapped:marked-bundle" run ./hook modern
