# shellcheck shell=bash disable=SC2154,SC2016
# Breakpoints and backtraces by Mach-O names, with a loader that has been stripped.
command -v gdb-multiarch >/dev/null || skip "tools/test installs gdb-multiarch"
"$llvm/llvm-strip" -o loader "${mydyld[-1]}"
handle_line=$(grep -m1 -o 'handle SIG[A-Za-z0-9 ]*' "$root/docs/debugging.md")

# debug COMMAND...: these come after the first stop, which is in the library's initializer.
debug() {
    local command start=run commands=()
    if ((${#mydyld[@]} > 1)); then
        MYDYLD_GDB=1 timeout 100 qemu-aarch64 -g "$work/socket" ./loader ./app &
        until [[ -S socket ]]; do sleep 0.02; done
        commands=(-ex "target remote $work/socket") start=continue
    fi
    for command in 'set breakpoint pending on' "$handle_line" 'break library_initializer' $start "$@"; do
        commands+=(-ex "$command")
    done
    timeout 100 gdb-multiarch -nx -batch "${commands[@]}" --args ./loader ./app >log 2>&1 || true
    wait
    rm -f socket
    sed -En 's/^#[0-9]+ +(0x[0-9a-f]+ in )?([^ ]+) .*/\2/p' log | tr '\n' ' ' |
        sed -E 's/main (\?\? )+/main /g' >frames # the loader's own frames have lost their names
}

bundle plugin.bundle plugin.c
for options in -fno-omit-frame-pointer -fomit-frame-pointer -fno-unwind-tables; do
    dylib libframes.dylib library.c -O2 "$options"
    program app app.c libframes.dylib
    debug 'bt 1' 'break main' 'break library_middle' 'break library_leaf' \
        'break plugin_initializer' 'break plugin_entry' 'break after_unloading' \
        continue bt continue bt continue bt continue 'bt 1' continue bt \
        continue 'info address plugin_entry' 'print (int)counter' continue
    expect_match frames "^library_initializer main library_middle library_outer main \
library_leaf library_middle library_outer main plugin_initializer plugin_entry main $"
    expect_match log 'No symbol "plugin_entry"|No symbol table' '^\$1 = 4$' 'exited normally'
done

# A function whose name is gone is still a frame.
echo _library_middle >hidden
dylib libframes.dylib library.c -O2 -fomit-frame-pointer -Wl,-non_global_symbols_strip_list,hidden
debug 'break library_leaf' continue bt kill
expect_match frames '^library_leaf unnamed_[0-9a-f]+ library_outer main $'
