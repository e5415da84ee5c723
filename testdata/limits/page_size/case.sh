# shellcheck shell=bash disable=SC2154
# arches: arm64
# A host with 16 KiB pages, as Asahi Linux has.
((${#mydyld[@]} == 2)) || exit 0 # a real arm64 host has only its own page size
export QEMU_PAGESIZE=16384 MYDYLD_TOOLCHAIN=$toolchain
for name in loader/{fixups,thread_locals,dlopen}/case.sh cxx/exceptions.cpp; do
    "$root/tests/cases/run" "$root/testdata/$name" arm64 "$linker"
done
"$root/tests/cases/run" "$root/testdata/loader/fixups/case.sh" arm64 "$linker" cached

# The variable does reach the loader.
driver main
expect_status 126 run QEMU_PAGESIZE=65536 ./main
expect_match stderr "pages are larger"
