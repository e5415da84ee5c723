# shellcheck shell=bash disable=SC2034
# Where the tools that build Mach-O files are, and how to install them.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
toolchain=${MYDYLD_TOOLCHAIN:-${XDG_CACHE_HOME:-$HOME/.cache}/mydyld-toolchain}
sdk=$toolchain/sdk
host_arch=${HOSTTYPE/aarch64/arm64}
llvm=/usr/lib/llvm-22/bin
# CMake finds the objcopy and ar that go with a compiler by the start of its name.
arm64_cc=$toolchain/gcc-arm64/bin/aarch64-conda-linux-gnu-gcc-debian
arm64_glibc=/usr/aarch64-linux-gnu
cctools=$toolchain/ld64/bin/x86_64-apple-darwin13.4.0

warn() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

install_debian() {
    local package missing=()
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ! { as_root apt-get update -qq &&
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null; }; then
        warn "could not install these Debian packages: ${missing[*]}"
        return 1
    fi
}

# install_conda NAME PACKAGE...: puts conda-forge packages in $toolchain/NAME.
install_conda() {
    local prefix=$toolchain/$1 client
    shift
    [[ ! -e $prefix/.installed ]] || return 0
    if ! client=$(command -v micromamba || command -v mamba || command -v conda); then
        warn "install micromamba, mamba or conda: $* comes from conda-forge"
        return 1
    fi
    rm -rf "$prefix"
    "$client" create -q -y -p "$prefix" -c conda-forge "$@" >/dev/null && touch "$prefix/.installed"
}

# Darwin's headers are Apple's, so they come from zig's package and stay out of the repository.
install_sdk() {
    [[ ! -e $sdk/usr/lib/libm.tbd ]] || return 0
    install_conda zig zig=0.15.2 || return 1
    local alias libc=$toolchain/zig/lib/zig/libc
    mkdir -p "$sdk/usr/lib" &&
        cp -rT "$libc/include/any-macos-any" "$sdk/usr/include" &&
        cp "$libc/darwin/libSystem.tbd" "$sdk/usr/lib" || return 1
    for alias in System.B c dl pthread m; do
        ln -sf libSystem.tbd "$sdk/usr/lib/lib$alias.tbd" || return 1
    done
}

# Debian's cross compiler is too old for C23, and conda-forge's newest is 15. It is given Debian's
# glibc in place of its own, so that both loaders are built on the same one.
install_arm64_compiler() {
    install_debian libc6-dev-arm64-cross && install_conda gcc-arm64 gcc_impl_linux-aarch64=15.2.0 ||
        return 1
    [[ ! -x $arm64_cc ]] || return 0
    # These add a run path to every link, which a static glibc program cannot start with.
    rm -f "$toolchain"/gcc-arm64/lib/gcc/*/*/specs
    printf '#!/usr/bin/env bash\nexec %q --sysroot=/nonexistent -idirafter %s -B%s "$@"\n' \
        "${arm64_cc%-debian}" $arm64_glibc/include $arm64_glibc/lib |
        install /dev/stdin "$arm64_cc"
}

install_macho_compiler() { install_debian clang-22 lld-22 llvm-22 && install_sdk; }

install_apple_linker() { install_conda ld64 'ld64_osx-64=956.6=llvm19*' cctools_osx-64; }

install_go() { install_conda go go-nocgo=1.26.3; }

install_rust() { install_conda rust rust=1.94.0 rust-std-{x86_64,aarch64}-apple-darwin=1.94.0; }

# darwin_cc ARCH LINKER ARGUMENTS...: clang for macOS, linking with lld or ld64. A later -target or
# -mmacos-version-min among the arguments wins.
darwin_cc() {
    local linking=(-fuse-ld=lld "-B$llvm")
    [[ $2 == lld ]] || linking=("--ld-path=$cctools-ld" -mlinker-version=956)
    "$llvm/clang" -target "$1-apple-macos" -mmacos-version-min=13 -isysroot "$sdk" "${linking[@]}" \
        -Wno-unused-command-line-argument "${@:3}"
}
