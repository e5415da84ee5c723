# shellcheck shell=bash disable=SC2154
library lib/inner -install_name @rpath/inner
library lib/outer -install_name @rpath/outer -DNAME=outer -DCALLS=which lib/inner
driver bin/main -DCALLS=outer lib/outer -Wl,-rpath,/nowhere -Wl,-rpath,@executable_path/../lib
expect_output which run bin/main
ln -s bin/main link # prefixes count from the real path
expect_output which run ./link

# The requesting image's run paths come before those of the images that pulled it in.
library lib/own/inner -install_name @rpath/inner -DTEXT=own
library lib/outer -install_name @rpath/outer -DNAME=outer -DCALLS=which lib/inner -Wl,-rpath,@loader_path/own
expect_output own run bin/main

# dlopen tries the caller's run paths, for a leaf too; and the loaded name is reused.
driver opener -Wl,-rpath,@loader_path/lib
expect_output "which which opener inner" run ./opener open:@rpath/inner sym:which open:inner sym:which images
expect_output "own opener outer inner" run ./opener open:outer open:@rpath/inner sym:which images
expect_output which run ./opener open:@loader_path/lib/inner sym:which

library lib/relative -install_name @loader_path/../lib/relative -DTEXT=relative
driver bin/second -DCALLS=which lib/relative
expect_output relative run bin/second

driver none -DCALLS=which lib/inner
expect_abort "Library not loaded: @rpath/inner" run ./none
expect_match stderr "^  Referenced from: <[0-9A-F-]{36}> $work/none$" "^  Reason: no LC_RPATH's found"
mkdir @rpath && cp lib/inner @rpath # never opened under that name
expect_abort "Library not loaded" run ./none
rm -r lib/outer && mkdir lib/outer
expect_abort "Reason: tried: '/nowhere/outer' \(no such file\), '$work/bin/../lib/outer' \(not a file\)" \
    run bin/main
