# shellcheck shell=bash disable=SC2154
# The DYLD_*_PATH variables.
version() { library "$1/libv.dylib" -install_name "$work/usual/libv.dylib" "-DTEXT=$1" -current_version "$2"; }
version usual 5
version older 4
version newer 6
version newest 7
driver main -DCALLS=which usual/libv.dylib
expect_output older run DYLD_LIBRARY_PATH=/nowhere:older:newer ./main
expect_output usual run DYLD_FALLBACK_LIBRARY_PATH=older LD_LIBRARY_PATH=older ./main
expect_output usual run DYLD_VERSIONED_LIBRARY_PATH=older ./main
expect_output newest run DYLD_VERSIONED_LIBRARY_PATH=newer:newest:older ./main

mkdir junk && echo text >junk/libv.dylib # noted, and the search goes on
expect_output usual run DYLD_LIBRARY_PATH=junk ./main
cp newer/libv.dylib usual/libv_debug.dylib
expect_output newer run DYLD_IMAGE_SUFFIX=_profile:_debug ./main
mkdir -p "root$work/usual" root/usr/lib && cp older/libv.dylib "root$work/usual"
library root/usr/lib/libSystem.B.dylib -install_name /usr/lib/libSystem.B.dylib
expect_output older run DYLD_ROOT_PATH=/nowhere:root DYLD_IMAGE_SUFFIX=_debug ./main
expect_output usual run DYLD_LIBRARY_PATH=root/usr/lib ./main

driver embedded -DCALLS=which usual/libv.dylib -Wl,-dyld_env,DYLD_LIBRARY_PATH=@executable_path/newer
expect_commands embedded LC_DYLD_ENVIRONMENT
expect_output "newer unset" run ./embedded env:DYLD_LIBRARY_PATH
expect_output older run DYLD_LIBRARY_PATH=older ./embedded

rm usual/libv.dylib
expect_output older run DYLD_FALLBACK_LIBRARY_PATH=older ./main
expect_output older run DYLD_VERSIONED_LIBRARY_PATH=older ./main
edit main field 0x32 16 0xd0000
expect_abort "'junk/libv.dylib' \(slice is not valid mach-o file\), .*'/usr/local/lib/libv.dylib' \(no such file\), '/usr/lib/libv.dylib' \(no such file, not in dyld cache\)$" \
    run DYLD_LIBRARY_PATH=junk ./main
edit main field 0x32 16 0xe0000 # no default fallbacks from SDK 14 on
expect_abort "tried: '$work/usual/libv.dylib' \(no such file\)$" run ./main

# dlopen skips the fallbacks for a path, and tries the working directory for a leaf.
driver opener
expect_output "failed older" run DYLD_FALLBACK_LIBRARY_PATH=older ./opener open:/x/libv.dylib open:libv.dylib sym:which
(cd newer && expect_output newer run ../opener open:libv.dylib sym:which)

framework=F.framework/Versions/A/F
library "a/$framework" -install_name "/Library/$framework" -DTEXT=a -current_version 1
library "b/$framework" -install_name "/Library/$framework" -DTEXT=b -current_version 2
ln -s Versions/A/F a/F.framework/F && ln -s Versions/A/F b/F.framework/F
driver framed -DCALLS=which "a/$framework"
expect_output b run DYLD_FRAMEWORK_PATH=b DYLD_FALLBACK_FRAMEWORK_PATH=a ./framed
expect_output a run DYLD_FALLBACK_FRAMEWORK_PATH=a DYLD_LIBRARY_PATH=b/F.framework ./framed
expect_output b run DYLD_VERSIONED_FRAMEWORK_PATH=a:b ./framed

# One file is one image, by whatever name. Two files are two, though they share an install name.
ln older/libv.dylib hard && ln -s older/libv.dylib soft
expect_output "opener libv.dylib" run ./opener open:./soft open:./hard open:older/../older/libv.dylib images
expect_output "newer opener libv.dylib libv.dylib" run ./opener open:./soft open:newer/libv.dylib sym:which images

# At launch, a folder that is known to have no symlink in its path may still hold one.
ln -s ../older/libv.dylib newer/link
expect_status 0 run "DYLD_INSERT_LIBRARIES=$work/newer/libv.dylib:$work/newer/link" DYLD_PRINT_LIBRARIES=1 ./opener
expect_match stderr "$work/older/libv.dylib$"
