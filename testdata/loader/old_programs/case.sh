# shellcheck shell=bash disable=SC2154
# arches: x86_64
# linkers: ld64
# Programs from before LC_MAIN, which bring their own crt code.
old() { program "$1" "-mmacos-version-min=$2" -nostdlib -lSystem -Wl,-w "${@:3}"; }
old lib 10.5 -dynamiclib -install_name "$work/lib" lib.c helper.s
expect_commands lib 'nlocrel [1-9]' 'nextrel [1-9]'
for kind in -DPROGRAM_VARS -DDYLD_SECTION -DSHORT_DYLD_SECTION; do
    for version in 10.5 10.6; do
        old main $version crt.c main.c helper.s ./lib $kind -Wl,-pie
        expect_commands main LC_UNIXTHREAD
        [[ $version == 10.6 ]] || expect_no_match commands LC_DYLD_INFO
        order=$([[ $kind == -DSHORT* ]] && echo "crt constructor" || echo "constructor crt")
        expect_status 3 run A=b ./main argument
        [[ $(xargs <stdout) == "$order argument b from-library" ]] || fail "$kind $version: $(cat stdout)"
    done
done

old fixed 10.5 crt.c main.c helper.s ./lib -DDYLD_SECTION -Wl,-no_pie -Wl,-flat_namespace
expect_status 3 run A=b ./fixed argument
old taken 10.6 crt.c main.c helper.s ./lib -DPROGRAM_VARS -Wl,-no_pie -Wl,-pagezero_size,0xffff800000000000
expect_status 126 run ./taken
expect_match stderr "its address, 0xffff800000000000, is not available"
