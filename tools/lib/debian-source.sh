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
