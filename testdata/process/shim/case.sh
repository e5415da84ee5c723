# shellcheck shell=bash disable=SC2016,SC2154
# Linux descendants start Mach-O files through the exec shim, and show no sign of it.
program shell shell.c
program show ../exec/show.c
printf '#!%s/show a b\n' "$work" >script
chmod +x script
mkdir -p "$XDG_CACHE_HOME"

# quietly OUTPUT [NAME=VALUE...] COMMAND
quietly() {
    expect_status 0 run "${@:2:$#-2}" ./shell "${!#}"
    [[ $(<stdout) == "$1" && ! -s stderr ]] || fail "${!#}: wanted '$1', got '$(cat stdout stderr)'"
}

quietly '[./show][a b]' './show "a b"'
quietly "[$work/show][a][b][./script]" ./script
quietly '[other]' 'bash -c "exec -a other ./show"'
quietly '[show][x]' 'echo x | PATH=$PATH:. xargs show'
quietly '[./show]' 'env -i /bin/sh -c ./show'
quietly '[./show]' "awk 'BEGIN { system(\"./show\") }'"
quietly '[./show]' "python3 -SE -c 'import os; os.closerange(3, 999); os.posix_spawn(\"./show\", [\"./show\"], {}); os.wait()'"
quietly '[./show]' "./shell ./show"

quietly 'A=1' 'env -i A=1 env'
quietly '[./show]{LD_PRELOAD=libm.so.6}libm.so.6' LD_PRELOAD=libm.so.6 './show; printenv LD_PRELOAD'
# A static program passes the variable on, as the loader would if it did not know better.
quietly '[./show]' "${mydyld[*]} ./show"

# It outlives the program that wrote it.
mkfifo go result
run ./shell '(read -r line <go; sh -c ./show >result) &'
echo >go
expect_output '[./show]' cat result

# Once it is gone, Linux programs still start without complaint.
quietly 'done' 'rm -f "$XDG_CACHE_HOME"/mydyld/*.so; /bin/echo done'

expect_status 126 run MYDYLD_EXEC_SHIM=0 ./shell ./show

# Neither a folder that others can write to, nor one whose name LD_PRELOAD cannot hold, is used.
mkdir -m 777 open
mkdir "with space"
quietly '[./show]' XDG_CACHE_HOME="$work/open" ./show
quietly '[./show]' XDG_CACHE_HOME="$work/with space" ./show
[[ -z $(find open "with space" -name '*.so') ]] || fail "the shim was written to an unfit folder"
