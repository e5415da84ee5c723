# shellcheck shell=bash disable=SC2154
# Which library a name is looked up in.
for format in "${fixup_formats[@]}"; do
    library first -DNAME=other
    library second -DTEXT=second
    driver main -DCALLS=which ./first ./second "$format"
    driver flat -DCALLS=which ./first ./second "$format" -Wl,-flat_namespace
    library first -DTEXT=first
    expect_output second run ./main
    expect_output first run ./flat
    expect_output first run DYLD_FORCE_FLAT_NAMESPACE=1 ./main

    # Re-exported libraries count as their parent's, at any depth; ordinary dependents do not.
    library third -DTEXT=third
    library middle -DNAME=middle -Wl,-reexport_library,third
    library second -DNAME=second -Wl,-reexport_library,middle
    expect_output third run ./main
    library second -DNAME=second ./third
    expect_abort "Symbol not found: _which" run ./main
    expect_match stderr "^  Referenced from: <[0-9A-F-]{36}> $work/main$" "^  Expected in:     <[0-9A-F-]{36}> $work/second$"

    # A missing weak library is silent, but an import that is not weak needs it.
    driver weak -Wl,-weak_library,third "$format"
    rm third
    expect_output weak run ./weak images
    expect_abort "Library not loaded: $work/third" run ./main

    # Plug-ins bind to the program, or to whoever has the name.
    driver host "$root/testdata/loader/common/library.c" -DTEXT=host -Wl,-export_dynamic "$format"
    bundle plug "$root/testdata/loader/common/library.c" -DNAME=plug -DCALLS=which -bundle_loader host "$format"
    library dynamic -DNAME=dynamic -DCALLS=which -Wl,-undefined,dynamic_lookup "$format"
    expect_output "host host" run ./host open:./plug sym:plug open:./dynamic sym:dynamic
done

# A missing lazy symbol matters only when it is called, or with RTLD_NOW. A flat one is filled in later.
driver opener
expect_output "failed opener" run ./opener now open:./dynamic images
expect_status 0 run ./opener now open:./dynamic
expect_match stderr "^dlopen\(\./dynamic, 0x0002\): symbol not found in flat namespace '_which'$"
expect_abort "missing symbol called" run ./opener open:./dynamic sym:dynamic
expect_output first run ./opener open:./dynamic open:./first close sym:dynamic
expect_abort "missing symbol called" run ./opener local open:./first open:./dynamic sym:dynamic
library second -DNAME=second
driver unused -DCALLS=second ./second ./dynamic
expect_output second run ./unused
expect_abort "flat namespace '_which'" run DYLD_BIND_AT_LAUNCH=1 ./unused

cp plug second
expect_abort "cannot link against bundle '$work/second'" run ./main

if [[ $linker == ld64 ]]; then
    library third -DNAME=original
    echo _which >names
    library second -DNAME=second ./third -Wl,-alias,_original,_which -Wl,-exported_symbols_list,names
    "$llvm/llvm-objdump" --macho --exports-trie second >trie
    expect_match trie 're-export.*_which \(_original'
    expect_output "original original" run ./main open:./second sym:which

    dylib second resolver.c -Wl,-no_fixup_chains -mmacos-version-min=11
    "$llvm/llvm-objdump" --macho --exports-trie second >trie
    expect_match trie 'resolver='
    expect_output "resolved resolved" run ./main open:./second sym:which
fi
