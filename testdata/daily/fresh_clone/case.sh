# shellcheck shell=bash disable=SC2154
# What is committed builds and installs with plain cmake, and then needs neither clone nor build.
# arches: x86_64
git -C "$root" rev-parse HEAD >/dev/null || skip "this is not a git checkout"
git clone --quiet --depth 1 "file://$root" clone
# Without optimization it takes a fraction of the time.
expect_status 0 cmake -S clone -B clone/build -DCMAKE_BUILD_TYPE=None
expect_status 0 cmake --build clone/build --parallel "$(nproc)"
expect_status 0 cmake --install clone/build --prefix prefix
rm -rf clone

program outcomes "$here/../common/outcomes.c"
expect_output passes prefix/bin/mydyld ./outcomes
