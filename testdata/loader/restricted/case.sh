# shellcheck shell=bash disable=SC2154
library lib -DTEXT=usual
library other/lib -DTEXT=other
: >empty
driver main -DCALLS=which ./lib -Wl,-adhoc_codesign
driver sectioned -DCALLS=which ./lib -Wl,-sectcreate,__RESTRICT,__restrict,empty
cp main setuid && chmod u+s setuid
cp main signed && edit signed sign 0x802
for name in sectioned setuid signed; do
    expect_status 0 run DYLD_LIBRARY_PATH="$work/other" DYLD_PRINT_LIBRARIES=1 MYDYLD_TRACE=trace KEPT=kept \
        ./$name env:DYLD_LIBRARY_PATH env:MYDYLD_TRACE env:KEPT
    [[ $(xargs <stdout) == "usual unset unset kept" && ! -s stderr && ! -e trace ]] || fail "$name: $(cat stdout stderr)"
done
expect_output "usual failed failed other" \
    run ./setuid open:other/lib open:@executable_path/other/lib "open:$work/other/lib" sym:which

library found -install_name @rpath/found
for run_path in @executable_path @loader_path .; do
    driver relative ./found "-Wl,-rpath,$run_path" && chmod g+s relative
    expect_abort "Library not loaded: @rpath/found" run ./relative
done
driver absolute -DCALLS=which ./found "-Wl,-rpath,$work" && chmod g+s absolute
expect_output which run ./absolute

# A hardened program ignores the variables that choose files, unless it is entitled to them.
cp main hardened && edit hardened sign 0x10002
expect_status 0 run DYLD_LIBRARY_PATH=other DYLD_INSERT_LIBRARIES=nothing DYLD_PRINT_LIBRARIES=1 ./hardened
expect_match stdout '^usual$'
expect_match stderr "$work/lib$"
edit hardened sign 0x10002 com.apple.security.cs.allow-dyld-environment-variables
expect_output other run DYLD_LIBRARY_PATH=other ./hardened
