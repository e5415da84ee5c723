# shellcheck shell=bash disable=SC2154,SC2016
# An installed tree and both packages are complete, and work wherever they are put.
# arches: x86_64
unshare -Urm true || skip "hiding the checkout needs user namespaces"
for each in x86_64 arm64; do
    arch=$each program "$each" "$here/../common/uses_cache.cpp" -lc++
done

# alone COMMAND...: with the checkout, the build and the toolchain out of sight.
alone() {
    unshare -Urm sh -c 'for folder in "$1" "$2" "$3"; do mount -t tmpfs none "$folder" || exit; done
        shift 3 && exec "$@"' - "$build" "$root" "$toolchain" "$@"
}

# expect_tree FOLDER PREFIX-IN-THE-RULES
expect_tree() {
    local command file documents=$1/share/doc/mydyld
    for file in x86_64 arm64; do
        expect_status 0 alone "$1/bin/mydyld" "./$file"
    done
    for command in mydyld mydyld-{cache,info,set-dylinker}; do
        expect_status 0 alone "$1/bin/$command" --help
        sed 's/\\-/-/g' "$1/share/man/man1/$command.1" >manual
        mapfile -t options < <(grep -Eo -- '--[a-z0-9-]+' stdout)
        expect_match manual "^\.TH ${command^^} 1" "${options[@]}"
    done
    [[ $(grep -c "^:mydyld-.*:$2/bin/mydyld:P$" "$1/lib/binfmt.d/mydyld.conf") == 3 ]] ||
        fail "the rules in $1 do not name $2"
    expect_match "$documents/NOTICE" 'x86_64.*: glibc 2\.[0-9]+$' 'aarch64.*: glibc 2\.[0-9]+$'
    while read -r file; do
        [[ -s $documents/licenses/$file ]] || fail "no $file in $1"
    done < <(grep -Eo '[A-Za-z0-9.+-]+\.txt' "$documents/NOTICE" | grep -vx license.txt)
    tar -tf "$documents"/mydyld-*-source.tar.gz src/boot/launch.c >/dev/null
}

cmake --install "$build" --prefix 'first place' >log
mv 'first place' moved
expect_tree moved "$work/first place"
ln -s moved/bin/mydyld link
expect_status 0 ./link ./x86_64

DESTDIR=$work/staged cmake --install "$build" --prefix /opt/mydyld >log
expect_match staged/opt/mydyld/lib/binfmt.d/mydyld.conf ':/opt/mydyld/bin/mydyld:P$'

(umask 077 && cpack --config "$build/CPackConfig.cmake" -B packages >log)
mkdir deb tarball
in_scratch_root() { unshare -Ur dpkg --root="$work/deb" --log=log --path-include='*' "$@"; }
PATH=$PATH:/usr/sbin:/sbin # dpkg insists on finding ldconfig
expect_status 0 in_scratch_root --install packages/mydyld_*.deb
expect_output '' in_scratch_root --verify mydyld
expect_output '' find deb/usr ! -perm -o=r
expect_tree deb/usr /usr
expect_status 0 in_scratch_root --purge mydyld
[[ ! -e deb/usr ]] || fail "the package left files behind: $(find deb/usr)"

tar -xpf packages/mydyld-*.tar.gz -C tarball --strip-components=1
expect_output '' find tarball ! -perm -o=r
expect_tree tarball /usr/local
