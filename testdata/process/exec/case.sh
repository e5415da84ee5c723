# shellcheck shell=bash disable=SC2154
# Starting Mach-O programs, scripts, Linux programs and files that are none of these.
program main main.c
program bin/show show.c
dylib bin/library show.c
head -c 100 bin/show >bin/truncated
cp bin/show bin/powerpc
printf '\x12' | dd of=bin/powerpc bs=1 seek=4 conv=notrunc status=none
echo '#! bin/show a  b # a comment' >bin/script
echo '#!/usr/bin/env show a' >bin/through-env
echo '#!/missing' >bin/orphan
# shellcheck disable=SC2016
echo 'echo "$0" "$@"' >bin/bare
chmod +x bin/*
install -m 644 bin/show bin/forbidden
ln -s loop loop
run ./main

# A child for the other processor, and one that suits both.
[[ -x $build/mydyld-arm64 ]] || exit 0
for each in x86_64 arm64; do
    arch=$each program "$each" show.c
    expect_output "$each" run ./main "./$each" --machine
done
"$llvm/llvm-lipo" -create x86_64 arm64 -output fat
expect_output "$arch" run ./main ./fat --machine
