# shellcheck shell=bash disable=SC2154
library lib -DLOUD -DWEAK -install_name @rpath/lib
library late -DNAME=late
driver main -DCALLS=which ./lib -Wl,-rpath,/nowhere -Wl,-rpath,@loader_path -Wl,-no_fixup_chains
prefix='^dyld\[[0-9]+\]: ' hex='0x[0-9A-Fa-f]+'
traces() {
    expect_status 0 run "DYLD_PRINT_$1" ./main open:./late sym:late close
    expect_match stderr "${@:2}"
}
traces LIBRARIES=0 "$prefix<[0-9A-F]{8}(-[0-9A-F]{4}){3}-[0-9A-F]{12}> $work/main$" "> /usr/lib/libSystem.B.dylib$" "/late$"
[[ $(head -1 stderr) == */main ]] || fail "the program is not first"
traces LIBRARIES_POST_LAUNCH= "^dyld: loaded: <.*> $work/late$" "^dyld: unloaded: <.*> $work/late$"
expect_no_match stderr /main
traces SEGMENTS=1 "${prefix}Kernel mapped $work/main$" "${prefix}Mapping $work/late$" \
    "$prefix        __TEXT \(r.x\) 0x[0-9A-F]{12}->0x[0-9A-F]{12}$"
traces BINDINGS=1 "$prefix<main/bind#[0-9]+> -> $hex <libSystem.B.dylib/_puts>\)$" \
    "${prefix}fixup: \*$hex = $hex <rebase>$" "${prefix}fixup: \*$hex = $hex <main/bind#0>$" \
    "looking for weak-def symbol '_which':"
traces REBASINGS=1 "^dyld: rebase: main:\*$hex \+= $hex$"
traces WEAK_BINDINGS=1 "^dyld: weak binding all uses of _which to copy from lib$"
traces INITIALIZERS=1 "${prefix}running initializer $hex in $work/lib$"
traces ENV=1 "${prefix}DYLD_PRINT_ENV=1$"
traces OPTS=1 '^opt\[2\] = "sym:late"$'
traces SEARCHING=1 "${prefix}find path \"@rpath/lib\"" "  possible path\(.*\): \"/nowhere/lib\"" "  found: dylib-from-disk: \"$work/late\""
traces RPATHS=1 "^RPATH failed expanding     @rpath/lib to: /nowhere/lib$" "^RPATH successful expansion of @rpath/lib to: $work/lib$"
traces APIS=1 "${prefix}dlopen\(\"./late\", 0x00000000\)$" "dlopen\(late\) => $hex$" 'dlsym\("late"\) => ' "dlclose\($hex\)"
traces LOADERS=1 "using JustInTimeLoader $hex for $work/main$"
traces LINKS_WITH=lib "${prefix}main: main --> lib$"
traces STATISTICS=1 '^Total pre-main time: +[0-9.]+ milliseconds \(100.0%\)$' 'dylib loading time:' \
    'rebase/binding time:' 'ObjC setup time:' 'initializer time:' 'slowest intializers :' ' lib : +[0-9.]+ milli'
traces STATISTICS_DETAILS=1 '^  total images loaded:  3 ' '^  total rebase fixups:  [1-9]' \
    ' main : [1-9][0-9]* rebases, [1-9][0-9]* binds, [12] weak binds, [12] dirty pages$'

echo earlier >log
expect_status 0 run DYLD_PRINT_LIBRARIES=1 DYLD_PRINT_TO_FILE=log ./main
[[ ! -s stderr ]] || fail "the trace went to stderr"
expect_match log '^earlier$' "$work/lib$"

odd=$'quote" \\ \xff\n é'
cp late "$odd"
expect_status 0 run MYDYLD_TRACE=timeline.json DYLD_INSERT_LIBRARIES="$odd" ./main
python3 -c 'import json
for event in json.load(open("timeline.json"))["traceEvents"]:
    print(event["ph"], event["name"], event["dur"] >= 0)' >events
expect_match events '^X launch main True' '^X map lib ' '^X bind lib ' '^X initialize lib ' '^X map quote" '
