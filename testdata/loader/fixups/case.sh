# shellcheck shell=bash disable=SC2154
# Every kind of pointer, in each format.
for format in "${fixup_formats[@]}"; do
    dylib lib lib.c "$format" -DOPTIONAL
    for addend in 3 100000 0x123456789; do # each needs a wider import format
        program main main.c ./lib "$format" -DADDEND=$addend
        dylib lib lib.c "$format"
        expect_output ok run ./main
        dylib lib lib.c "$format" -DOPTIONAL
    done
    expect_commands main "$([[ $format == *no_fixup* ]] && echo LC_DYLD_INFO || echo LC_DYLD_CHAINED)" SG_READ_ONLY
    expect_status 135 run ./main write-constant
    expect_status 135 run ./main write-code
    expect_status 0 run ./main maps
    expect_no_match stdout ' .wx. .*/(main|lib)$'
done

if [[ $arch == x86_64 ]]; then
    dylib lib lib.c
    program fixed main.c ./lib -DADDEND=3 -Wl,-w -Wl,-no_pie -mmacos-version-min=11 -Wl,-undefined,dynamic_lookup
    expect_output ok run ./fixed
    expect_output 0x100000000 run ./fixed address
fi
