# shellcheck shell=bash disable=SC2154
# The order of loading, of initializers and of terminators.
for name in d e inserted; do library $name -DNAME=$name -DLOUD; done
library c -DNAME=c -DLOUD ./d
library a -DNAME=a -DLOUD ./c
library b -DNAME=b -DLOUD ./e
driver main ./a ./b
expect_output "d c a e b main a b c d e ~b ~e ~a ~c ~d" run ./main images
expect_output "inserted d c a e b inserted main a b c d e ~b ~e ~a ~c ~d ~inserted" \
    run DYLD_INSERT_LIBRARIES="$work/inserted:@executable_path/inserted" ./main images
expect_abort "terminating because inserted dylib 'nothing' could not be loaded: tried: 'nothing'" \
    run DYLD_INSERT_LIBRARIES=nothing ./main
if [[ $arch == x86_64 ]]; then
    driver old -mmacos-version-min=11
    expect_output "inserted old inserted ~inserted" run DYLD_INSERT_LIBRARIES=inserted ./old images
fi

# In a cycle, the image entered first is initialized last.
library first -DNAME=first -DLOUD
library second -DNAME=second -DLOUD ./first
library first -DNAME=first -DLOUD ./second -Wl,-headerpad,64
driver cycle ./first
expect_output "second first ~first ~second" run ./cycle

# An upward link's target waits until after the root. dlsym does not follow it.
edit first link_flags "$work/second" 4
expect_output "first second ~second ~first" run ./cycle
driver plain
expect_output "first second failed ~second ~first" run ./plain open:./first sym:second

# A delay-init library is unlisted and uninitialized until something needs it.
driver delayed ./c -Wl,-headerpad,64
edit delayed link_flags "$work/c" 8
expect_output "delayed failed d c delayed c d ~c ~d" run ./delayed images default:c open:./c images
expect_output "d c a ~a ~c ~d" run ./delayed open:./a
driver flat -DCALLS=d -Wl,-flat_namespace ./d -Wl,-headerpad,64
edit flat link_flags "$work/d" 8
expect_output "d d ~d" run ./flat

for format in "${fixup_formats[@]}"; do
    program sections sections.c "$format"
    expect_output "one two main registered destructor" run ./sections
done
if [[ $linker == ld64 ]]; then
    dylib routine routine.c -Wl,-init,_routine -Wl,-no_fixup_chains -mmacos-version-min=11
    expect_commands routine LC_ROUTINES_64 S_MOD_TERM_FUNC_POINTERS
    expect_output "routine constructor terminator plain" run ./plain open:./routine close images
fi
