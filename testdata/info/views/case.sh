# shellcheck shell=bash disable=SC2154,SC2016
# linkers: lld ld64
source "$here/../common/steps.sh"

library lib/libc3.dylib -DNAME=c -DLOUD -install_name @rpath/libc3.dylib
library lib/liba.dylib -DNAME=a -DCALLS=c -DLOUD -install_name @rpath/liba.dylib lib/libc3.dylib
library lib/libb.dylib -DNAME=b -DCALLS=a -DLOUD -DWEAK -install_name @loader_path/lib/libb.dylib lib/liba.dylib
library libgone.dylib -DNAME=gone
for format in "${fixup_formats[@]}"; do
    driver main "$format" -DCALLS=b -Wl,-rpath,@executable_path/lib lib/libb.dylib lib/liba.dylib \
        -Wl,-weak_library,libgone.dylib
    "$llvm/llvm-objdump" --macho --rebase --bind --lazy-bind --weak-bind --dyld-info main >objdump
    places=$(grep -Eo '^__DATA\S* +\S+ +0x[0-9A-Fa-f]+' objdump | awk '{ print $3 "," }' | xargs)
    expect_json "{int(p['address'], 16) for p in s['fixups']['pointers']} == {$places} and
        s['fixups']['rebases'] + s['fixups']['binds'] == len(s['fixups']['pointers']) and
        s['fixups']['dirty_pages'] == len({p // s['fixups']['page_size'] for p in [$places]})" -fixups main
done
mv libgone.dylib elsewhere

expect_status 0 info main
expect_match stdout "^main \[$arch\]:" 'type: +program' 'min os: +13.0' '@executable_path/lib$' \
    "^ {8}@loader_path/lib/libb.dylib  => $work/lib/libb.dylib$" \
    "^ {16}@rpath/libc3.dylib  => $work/lib/libc3.dylib$" 'liba.dylib  \[see above\]' \
    'libgone.dylib  -- not found  \[weak\]' 'libSystem.B.dylib  -- built in'
[[ $(info -segments main) == "$(info main --segments)" && $(info -L main) == "$(info --dependents main)" ]] ||
    fail "spellings differ"

expect_commands main "uuid $(info -uuid main | awk '/uuid/ { print $2 }')"
expect_json "[c['command'] for c in s['load_commands']] == '$(awk '$1 == "cmd" { print $2 }' commands | xargs)'.split()" -l main
expect_json "[int(x['address'], 16) for g in s['segments'] for x in g['sections']] ==
    [$(awk '$1 == "addr" { print $2 "," }' commands | xargs)]" -segments main
expect_json "{i['name'] for i in s['imports']} == set('$("$llvm/llvm-nm" -u main | xargs)'.split()) and
    [i['defined_in'] for i in s['imports'] if i['name'] == '_b'][0] == '$work/lib/libb.dylib'" -imports main
expect_json "[(e['name'], e['weak'], int(e['offset'], 16)) for e in s['exports']] ==
    [('_b', True, 0x$("$llvm/llvm-nm" -U -g lib/libb.dylib | cut -d' ' -f1))]" -exports lib/libb.dylib

# The initializers are those that a launch runs.
run DYLD_PRINT_INITIALIZERS=1 ./main 2>&1 >/dev/null | sed -n "s|.*running initializer .* in $work|$work|p" >ran
expect_json "[i['image'] for i in s['initializers']] == open('ran').read().split() and
    [i['image'][-8:] for i in s['initializers'] if i['name'] == '_start'] == ['c3.dylib', 'ba.dylib', 'bb.dylib']" -inits main

expect_status 0 info --dot main
expect_match stdout "^digraph $arch" "\"$work/lib/liba.dylib\" -> \"$work/lib/libc3.dylib\"" 'libgone.dylib", color=red'

other=$([[ $arch == arm64 ]] && echo x86_64 || echo arm64)
arch=$other driver second
bundle plugin "$root/testdata/loader/common/library.c"
edit fat fat 32 main second
expect_json "[(x['path'], x['arch'], x['type']) for x in slices] ==
    [('fat', '$arch', 'program'), ('fat', '$other', 'program'), ('plugin', '$arch', 'bundle')]" fat plugin
expect_json "[x['arch'] for x in slices] == ['$other'] and 'objc_classes' in s" --arch "$other" --all fat
expect_json "'_printf' in [e['name'] for e in s['exports']]" -exports "--arch=$arch" /usr/lib/libSystem.B.dylib
expect_status 1 info --arch "$other" main
expect_status 1 info --json missing main
python3 -c "import json; a, b = json.load(open('stdout')); assert a['error'] and b['type']"
expect_status 2 info --segment main
expect_status 2 info --arch ppc main
expect_status 2 info
to_full_disk() { "$@" >/dev/full; }
expect_status 1 to_full_disk info main

# Text from a file stays text.
name=$'e\e[2J\n"\\N&amp;\xff'
library "$name"
driver odd "./$name"
for options in --all --dot --check --json; do
    info $options odd "$name" >out || true
    expect_no_match out $'\e|^"'
done
expect_json "s['dependents'][0]['name'].endswith('e\x1b[2J\n\"\\\\N&amp;\ufffd')" -dependents odd
info --dot odd | grep -Fq 'e\\x1b[2J\\x0a\"\\N&amp;amp;\ufffd"' || fail "$(info --dot odd)"
