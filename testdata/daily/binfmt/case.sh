# shellcheck shell=bash disable=SC2154,SC2016
# ./PROGRAM through binfmt_misc. Every rule is registered in a namespace of the test's own.
table=/proc/sys/fs/binfmt_misc
unshare -Urm mount -t binfmt_misc none $table 2>/dev/null ||
    skip "a private binfmt_misc needs Linux 6.7 and user namespaces"

in_shell() { "$build/mydyld" --shell "$@"; }

# with_rules SED-SCRIPT COMMAND...: the documented way to register, with the rules edited.
with_rules() {
    "$build/mydyld" --binfmt | sed "$1" >rules
    unshare -Urm sh -c 'mount -t binfmt_misc none "$0" &&
        while read -r rule; do printf %s "$rule" | tee "$0/register" >/dev/null; done <rules &&
        exec "$@"' $table "${@:2}"
}

program thin arguments.c
"$llvm/llvm-lipo" -create thin -output fat
"$llvm/llvm-lipo" -create -fat64 thin -output fat64
for file in thin fat fat64; do
    expect_output "[./$file] [--help] [] [a b]" in_shell sh -c "./$file --help '' 'a b'"
    expect_output '[other]' in_shell bash -c "exec -a other ./$file"
done
expect_output '[./thin]' in_shell -- ./thin
expect_output '[./thin] [x]' with_rules '' ./thin x
echo "#!$work/thin -v" >script
chmod +x script
expect_output "[$work/thin] [-v] [./script] [x]" in_shell ./script x

# Before Linux 5.12 the arguments are the same, but AT_FLAGS is 0, as it is for a rule without P.
expect_output '[name] [x]' with_rules 's/P$//' setarch --uname-2.6 ./thin name x
expect_output '[./thin] [name] [x]' with_rules 's/P$//' ./thin name x
expect_output '[./thin] [x]' setarch --uname-2.6 "$build/mydyld" ./thin x

# Neither a Java class, old or new, nor a library is taken for a program.
printf '\xca\xfe\xba\xbe\0\x03\0\x2d%64s' '' >Old.class
printf '\xca\xfe\xba\xbe\0\0\0\x41%64s' '' >New.class
library libone.dylib
chmod +x ./*.class
for file in Old.class New.class libone.dylib; do
    expect_status 126 in_shell bash -c "./$file"
    expect_match stderr 'cannot execute binary file'
done

# The user stays who they are, and the command's end is the shell's.
as_user() { unshare -U --map-user=1234 --map-group=5678 "$@"; }
expect_output '1234 5678 [./thin]' as_user "$build/mydyld" --shell sh -c 'id -u; id -g; ./thin'
expect_output 0000000000000000 as_user "$build/mydyld" --shell \
    sed -n 's/^CapEff:\t//p' /proc/self/status
expect_status 7 in_shell sh -c 'exit 7'
expect_status 143 timeout --preserve-status --foreground 0.3 "$build/mydyld" --shell sleep 100
expect_status 127 in_shell no-such-command
SHELL=/bin/sh expect_output '[./thin]' in_shell <<<./thin
expect_status 126 unshare -Ur sh -c 'echo 0 >/proc/sys/user/max_user_namespaces && exec "$@"' - \
    "$build/mydyld" --shell true
expect_match stderr '^mydyld: --shell: cannot make a user namespace'

# A program that names a loader gets that one. The copy is known by having no cache, so no libc++.
program test "$here/../common/uses_cache.cpp" -lc++ -Wl,-headerpad,0x1000
"$build/mydyld-set-dylinker" "${mydyld[-1]}" test
expect_status 0 in_shell sh -c ./test
cp "${mydyld[-1]}" copy
"$build/mydyld-set-dylinker" "$work/copy" test
expect_abort 'Library not loaded: /usr/lib/libc\+\+' in_shell sh -c ./test
