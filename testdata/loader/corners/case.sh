# shellcheck shell=bash disable=SC2154
# Rules of dyld's that few programs meet.
driver opener -Wl,-headerpad,100

# Compatibility versions are not checked.
library lib -compatibility_version 9 -current_version 9
driver main -DCALLS=which ./lib
library lib -compatibility_version 1 -current_version 1
expect_output which run ./main

# An empty element of a list is the root, and not the working directory.
expect_status 0 run DYLD_LIBRARY_PATH=: DYLD_PRINT_SEARCHING=1 ./main
expect_match stderr 'possible path\(DYLD_LIBRARY_PATH\): "/lib"'

# A weak library may be missing or unusable, but its own dependents may not.
library below && library weak ./below
driver weakly -Wl,-weak_library,weak
rm below
expect_abort "Library not loaded: $work/below" run ./weakly
echo junk >weak
expect_output weakly run ./weakly images
library weak && driver needs -DCALLS=which ./weak -Wl,-headerpad,64 -Wl,-fixup_chains
edit needs link_flags "$work/weak" 1 && rm weak
expect_abort "Expected in:     <no uuid> unknown" run ./needs

# An image without library commands links libSystem all the same.
dylib bare bare.c -Wl,-fixup_chains && edit bare remove /usr/lib/libSystem.B.dylib
expect_status 0 run DYLD_PRINT_LINKS_WITH=libSystem.B.dylib ./opener open:./bare sym:bare
expect_match stderr "dlopen: bare --> libSystem.B.dylib"

# dlopen's run paths are the caller's and the program's, not those of the caller's ancestors.
library hidden/found -install_name @rpath/found
dylib caller caller.c
library parent ./caller -Wl,-rpath,@loader_path/hidden
expect_output failed run ./opener open:./parent sym:open_found
dylib caller caller.c -Wl,-rpath,@loader_path/hidden
expect_output opened run ./opener open:./parent sym:open_found

# An older framework may count @loader_path from its top.
library F.framework/beside -install_name @loader_path/beside
library F.framework/Versions/A/F -DNAME=framework F.framework/beside
edit F.framework/Versions/A/F field 0x32 16 0xc0000
expect_output which run ./opener open:F.framework/Versions/A/F sym:which
edit F.framework/Versions/A/F field 0x32 16 0xd0000
expect_output failed run ./opener open:F.framework/Versions/A/F

# dlopen from an initializer starts a library that the launch has not reached yet.
library a -DNAME=a -DLOUD
dylib nested ../dlopen/nested.c
driver early ./nested ./a
expect_output "before a after closing closed ~a" run ./early

# What is never unloaded: an Objective-C library, and the home of a callback.
dylib marked ../queries/marked.c
dylib watcher watcher.c
expect_output "constructor opener marked watcher" run ./opener open:./marked close open:./watcher close images
expect_status 0 run DYLD_PRINT_NOTIFICATIONS=1 ./opener open:./watcher
expect_match stderr "notifier 0x[0-9a-f]+ called with mh=0x"

dylib wild wild.c -Wl,-no_fixup_chains -mmacos-version-min=11
expect_status 0 run ./opener open:./wild
expect_match stderr "initializer or terminator does not point within an executable segment"

# Only the program itself can limit dlsym.
expect_output which run DYLD_DLSYM_RESULT=null ./opener open:./lib sym:which
driver limited -Wl,-dyld_env,DYLD_DLSYM_RESULT=null-allow:bare
expect_output "failed bare" run ./limited open:./lib sym:which open:./bare sym:bare
driver limited -Wl,-dyld_env,DYLD_DLSYM_RESULT=abort
expect_abort 'dlsym\("which"\)' run ./limited open:./lib sym:which
