# shellcheck shell=bash disable=SC2154
# What a program finds when it starts, and how it ends.
program main main.c
exec 3>&- # ctest leaves it open
expect_output ok run A=b ./main "two words" é
expect_status 42 run ./main exit
expect_status 143 run ./main signal
expect_status 0 run ./main "two words" é
[[ ! -s stderr ]] || fail "the loader printed: $(cat stderr)"
[[ $(run ./main address) != "$(run ./main address)" ]] || fail "the program did not slide"
expect_output renamed "${mydyld[@]}" --argv0 renamed -- ./main argv0

# As users have it: without a run bit, stripped, behind a symlink, in PATH, in a bundle.
mkdir -p "dir é" bin "My App.app/Contents/MacOS"
"$llvm/llvm-strip" -o "dir é/my tool" main
chmod a-x "dir é/my tool"
ln -s "../dir é/my tool" bin/tool
expect_output "$work/bin/tool tool" run ./bin/tool path
expect_output "$work/bin/tool tool" run PATH="$work/bin:$PATH" tool path
cp main "My App.app/Contents/MacOS/inner"
echo '<dict><key>CFBundleExecutable</key> <string>inner</string></dict>' >"My App.app/Contents/Info.plist"
expect_output "$work/My App.app/Contents/MacOS/inner inner" run "My App.app/" path

edit main field 0x80000028 16 $((64 << 20))
expect_output deep run ./main recurse

expect_status 0 "${mydyld[@]}" --help
expect_match stdout '^usage: mydyld'
expect_status 0 "${mydyld[@]}" --version
expect_match stdout '^mydyld [0-9]+\.[0-9]+'
expect_status 2 "${mydyld[@]}" --no-such-option ./main
