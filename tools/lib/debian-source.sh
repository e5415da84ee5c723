# shellcheck shell=bash disable=SC2154
# Upstream sources, from the Debian archive that the machine already uses. Needs toolchain.sh.

# download_debian_source PACKAGE TARBALL SHA256: leaves the package's files in the current folder.
# The checksum of its upstream TARBALL pins the version; Debian's fixes to it are free to move.
download_debian_source() {
    local apt=$PWD/apt
    mkdir -p "$apt/lists/partial"
    [[ $(apt-get indextargets 'Origin: Debian') ]] || as_root apt-get update -qq
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
        sort -u >"$apt/sources.list"
    local options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o APT::Sandbox::User=root)
    if ! { apt-get "${options[@]}" update &&
        apt-get "${options[@]}" source --download-only "$1" >/dev/null &&
        sha256sum --quiet --check <<<"$3  $2"; }; then
        warn "could not get $2: it comes from Debian 12's source package $1"
        return 1
    fi
}

# unpack_debian_source PACKAGE TARBALL SHA256: makes the folder PACKAGE, with Debian's fixes.
unpack_debian_source() {
    install_debian dpkg-dev && download_debian_source "$@" &&
        dpkg-source -q --no-check --extract "$1"_*.dsc "$1" >/dev/null
}

# unpack_llvm_source PATH...: makes the folder llvm, with those parts of LLVM's source. Debian's
# patches are about its own paths and builds, and the whole source is large.
unpack_llvm_source() {
    local tarball=llvm-toolchain-22_22.1.8.orig.tar.xz
    install_debian dpkg-dev && download_debian_source llvm-toolchain-22 $tarball \
        b49b9277aef97616320b2da259e1f8174c65b0ce2fbe2e8629644a97693402fe && mkdir llvm &&
        tar xf $tarball -C llvm --strip-components=1 --wildcards --no-wildcards-match-slash "${@/#/*/}"
}
