# shellcheck shell=bash disable=SC2154
# The same programs, as other compiler and linker settings lay them out.
# linkers: lld ld64
build_and_run() {
    program main "$here/../$1" -lobjc -w "${@:2}"
    run ./main
}

if [[ $arch == x86_64 ]]; then
    build_and_run messages.m -mmacos-version-min=10.9 -Xclang -fobjc-dispatch-method=non-legacy
    expect_commands main __objc_msgrefs
else
    build_and_run arc.m -fobjc-arc -O0
fi

if [[ $linker == lld && $arch == arm64 ]]; then
    build_and_run introspection.m -fobjc-weak -Wl,-objc_relative_method_lists,-objc_category_merging
    expect_commands main __objc_methlist
fi

program main "$here/../counting.m" -lobjc -w
run OBJC_DISABLE_NONPOINTER_ISA=YES ./main
