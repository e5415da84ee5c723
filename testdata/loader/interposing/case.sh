# shellcheck shell=bash disable=SC2154
for format in "${fixup_formats[@]}"; do
    library base
    library user -DNAME=user -DCALLS=which ./base "$format"
    for name in one two; do dylib $name wrapper.c "-DLABEL=\"$name\"" ./base "$format"; done
    driver main -DCALLS=which ./base "$format"
    expect_output "one(which) one(which) one(which)" run DYLD_INSERT_LIBRARIES=one ./main default:which open:./user sym:user
    expect_output "two(one(which))" run DYLD_INSERT_LIBRARIES=one:two ./main
    driver linked -DCALLS=user ./user ./two "$format"
    expect_output "two(which)" run ./linked

    # Tuples count only in dylibs that are there at launch.
    expect_output "which which" run ./main open:./one default:which
    driver own -DCALLS=which wrapper.c ./base "$format"
    expect_output which run ./own

    dylib system system.c "$format"
    program allocating allocating.c "$format"
    expect_output "opened ok" run DYLD_INSERT_LIBRARIES=system ./allocating
done
expect_status 0 run DYLD_PRINT_INTERPOSING=1 DYLD_INSERT_LIBRARIES=one ./main
expect_match stderr "one has interposed '_which' to replacing binds to 0x[0-9A-F]+ with 0x" \
    "  interpose replaced 0x[0-9A-F]+ with 0x[0-9A-F]+ in $work/main"
