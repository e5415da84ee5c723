#!/usr/bin/env bash
# Builds the libraries that macOS takes from upstream projects, as Mach-O dylibs:
#
#   $toolchain/libraries/ARCH/usr/lib/NAME   with symbolic links for their other names
#   $toolchain/libraries/licenses/NAME.txt
#
# and adds their headers and link files to the SDK. What this recipe has built already is kept.
set -euo pipefail
source "$(dirname "$0")/toolchain.sh"
source "$(dirname "$0")/debian-source.sh"

arches=(x86_64 arm64)
libraries=$toolchain/libraries
recipe=$(cat "$0" "$(dirname "$0")/debian-source.sh" | sha256sum)

# The settings of Apple's libc++. The annotations keep a program from importing what the macOS that
# it is built for lacks.
write_config_site() {
    echo '#pragma once'
    printf '#define _LIBCPP_%s\n' 'ABI_VERSION 1' 'ABI_NAMESPACE __1' PSTL_BACKEND_LIBDISPATCH \
        'HARDENING_MODE_DEFAULT _LIBCPP_HARDENING_MODE_NONE' \
        'ASSERTION_SEMANTIC_DEFAULT _LIBCPP_ASSERTION_SEMANTIC_HARDENING_DEPENDENT'
    printf '#define _LIBCPP_HAS_%s 1\n' THREADS MONOTONIC_CLOCK TERMINAL FILESYSTEM RANDOM_DEVICE \
        LOCALIZATION UNICODE WIDE_CHARACTERS VENDOR_AVAILABILITY_ANNOTATIONS
    printf '#define _LIBCPP_HAS_%s 0\n' MUSL_LIBC TIME_ZONE_DATABASE
}

prepare_cxx_headers() {
    cp -rT llvm/libcxx/include headers
    cp llvm/libcxxabi/include/*.h headers
    write_config_site >headers/__config_site
    cp llvm/libcxx/vendor/llvm/default_assertion_handler.in headers/__assertion_handler
}

# compile ARCH FOLDER SOURCE FLAGS...
compile() { darwin_cc "$1" lld -O2 -w -DNDEBUG "${@:4}" -c -o "$2/${3##*/}.o" "$3"; }

# Explicit template instantiations come out weak, and every launch would have to coalesce them.
# Apple's are not weak, and lld has no option to say so, hence the edit in between.
compile_without_weak() {
    darwin_cc "$1" lld -O2 -w -DNDEBUG "${@:4}" -S -emit-llvm -o - "$3" |
        sed -E 's/^(define|@[^ ]+ =) weak_odr /\1 /' |
        darwin_cc "$1" lld -O2 -Xclang -disable-llvm-passes -c -x ir -o "$2/${3##*/}.o" -
}

# library ARCH NAME VERSION: compiles $sources with $compiler and $flags, and links them with $link.
library() {
    local objects=objects/$1/$2
    mkdir -p "$objects" "out/$1/usr/lib"
    export -f compile compile_without_weak darwin_cc
    export llvm sdk
    printf '%s\n' "${sources[@]}" | xargs -P "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" -I{} \
        bash -o pipefail -c '"$@"' - "${compiler:-compile}" "$1" "$objects" {} "${flags[@]}"
    darwin_cc "$1" lld -dynamiclib -install_name "/usr/lib/$2" -compatibility_version 1 \
        -current_version "$3" -Wl,-dead_strip -o "out/$1/usr/lib/$2" "$objects"/*.o "${link[@]}"
}

# except REGEX FILE...
except() { printf '%s\n' "${@:2}" | grep -Ev "/($1)\.cpp$"; }

# As on macOS, operator new and delete are libc++abi's, and libc++ re-exports that library.
build_cxx() {
    local compiler=compile_without_weak
    local common=(-std=c++23 -nostdinc++ -Iheaders -Illvm/libcxx/src -fvisibility=hidden
        -D_LIBCPP_BUILDING_LIBRARY -D_LIBCPP_AVAILABILITY_MINIMUM_HEADER_VERSION=2)
    mapfile -t sources < <(except 'cxa_noexception|cxa_thread_atexit' llvm/libcxxabi/src/*.cpp)
    flags=("${common[@]}" -D_LIBCXXABI_BUILDING_LIBRARY -D_LIBCXXABI_FORGIVING_DYNAMIC_CAST -UNDEBUG)
    link=()
    library "$1" libc++abi.dylib 1900.180

    mapfile -t sources < <(except 'new|int128_builtins' llvm/libcxx/src/{.,filesystem,ryu,pstl}/*.cpp)
    flags=("${common[@]}" -fvisibility-inlines-hidden -DLIBCXX_BUILDING_LIBCXXABI
        -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES -DLIBC_NAMESPACE=__llvm_libc_common_utils -Illvm/libc)
    link=("-Wl,-reexport_library,out/$1/usr/lib/libc++abi.dylib")
    library "$1" libc++.1.dylib 1900.180
    ln -s libc++.1.dylib "out/$1/usr/lib/libc++.dylib"
}

build_zlib() {
    sources=(zlib/*.c)
    flags=(-O3 -fno-define-target-os-macros -DHAVE_UNISTD_H -DHAVE_HIDDEN)
    link=()
    library "$1" libz.1.dylib 1.2.13
    ln -s libz.1.dylib "out/$1/usr/lib/libz.dylib"
}

build_bzip2() {
    sources=(bzip2/{blocksort,huffman,crctable,randtable,compress,decompress,bzlib}.c)
    flags=()
    link=()
    library "$1" libbz2.1.0.dylib 1.0.8
    ln -s libbz2.1.0.dylib "out/$1/usr/lib/libbz2.dylib"
}

# Like Apple's, it has its data inside and no version in its names. Only the C interface is exported.
# The headers that nearly every source includes are compiled once, which halves the time.
build_icu() {
    flags=(-Os -std=c++17 -fno-exceptions -fvisibility=hidden -nostdinc++ -Iheaders
        -Iicu/source/{common,i18n} -idirafter icu/source/tools/tzcode -DU_COMBINED_IMPLEMENTATION
        -DU_COMMON_IMPLEMENTATION -DU_I18N_IMPLEMENTATION -DU_DISABLE_RENAMING
        -DUNISTR_FROM_{CHAR,STRING}_EXPLICIT= '-DTZDIR="/usr/share/zoneinfo"'
        '-DTZDEFAULT="/etc/localtime"')
    printf '#include "%s.h"\n' unicode/{unistr,locid,uniset} cmemory umutex >icu.h
    darwin_cc "$1" lld -w -DNDEBUG "${flags[@]}" -x c++-header -o icu.pch icu.h
    flags+=(-include-pch icu.pch)
    printf '%s\n' .const '.balign 16' '.globl _icudt72_dat' _icudt72_dat: \
        '.incbin "icu/source/data/in/icudt72l.dat"' >icu-data.s
    sources=(icu/source/{common,i18n}/*.cpp)
    link=(icu-data.s "-Lout/$1/usr/lib" -lc++ '-Wl,-unexported_symbol,__Z*,-x')
    library "$1" libicucore.A.dylib 72.1
    ln -s libicucore.A.dylib "out/$1/usr/lib/libicucore.dylib"
}

prepare_sqlite() {
    install_debian make tcl
    (cd sqlite3 && ./configure --disable-tcl && make sqlite3.c) >sqlite.log 2>&1 ||
        { cat sqlite.log >&2 && false; }
}

# Like Apple's, it has the search extensions built in, and loads no others.
build_sqlite() {
    sources=(sqlite3/sqlite3.c)
    flags=(-Os -DSQLITE_ENABLE_{COLUMN_METADATA,FTS4,FTS5,MATH_FUNCTIONS,RTREE}
        -DSQLITE_ENABLE_LOCKING_STYLE=0 -DSQLITE_OMIT_LOAD_EXTENSION -DHAVE_USLEEP)
    link=(-compatibility_version 9)
    library "$1" libsqlite3.dylib 9.6
}

collect_licenses() {
    mkdir out/licenses
    cp llvm/libcxx/LICENSE.TXT out/licenses/libc++.txt
    cp llvm/libcxxabi/LICENSE.TXT out/licenses/libc++abi.txt
    cp zlib/LICENSE out/licenses/libz.txt
    cp bzip2/LICENSE out/licenses/libbz2.txt
    cp icu/LICENSE out/licenses/libicucore.txt
    cp sqlite3/LICENSE.md out/licenses/libsqlite3.txt
}

extend_sdk() {
    local file name
    rm -rf "$sdk/usr/include/c++"
    mkdir "$sdk/usr/include/c++"
    cp -rT headers "$sdk/usr/include/c++/v1"
    cp bzip2/bzlib.h sqlite3/sqlite3.h llvm/libunwind/include/{libunwind,__libunwind_config}.h \
        "$sdk/usr/include"
    for file in out/x86_64/usr/lib/*; do
        name=${file##*/}
        "$llvm/llvm-lipo" -create out/*/usr/lib/"$name" -output "$sdk/usr/lib/$name"
    done
}

is_built() {
    [[ -e $sdk/usr/lib/libc++.dylib && $(cat "$libraries/.recipe" 2>/dev/null) == "$recipe" ]]
}

! is_built || exit 0
mkdir -p "$toolchain"
exec 9>"$toolchain/libraries.lock"
flock 9
! is_built || exit 0

warn "building libc++, libz, libbz2, ICU and SQLite for macOS, once: it takes a few minutes"
install_macho_compiler
scratch=$toolchain/libraries.partial
rm -rf "$scratch"
mkdir "$scratch"
cd "$scratch"
unpack_debian_source zlib zlib_1.2.13.dfsg.orig.tar.bz2 \
    71feb7947e3c00ef125f83b79a4e529bde31171e5babe48b391f06758d1ab0a1
unpack_debian_source bzip2 bzip2_1.0.8.orig.tar.gz \
    ab5a03176ee106d3f0fa90e381da478ddae405918153cca248e682cd0c4a2269
unpack_debian_source icu icu_72.1.orig.tar.gz \
    a2d2d38217092a7ed56635e34467f92f976b370e20182ad325edea6681a71d68
unpack_debian_source sqlite3 sqlite3_3.40.1.orig.tar.xz \
    aaa776260ab4dc976db34aa7891819484c8676b5b2783123ebc6301e2ca5d655
unpack_llvm_source libcxx/{LICENSE.TXT,include,src,vendor} libcxxabi libunwind/include \
    libc/{hdr,include,shared,src/__support}
prepare_sqlite
prepare_cxx_headers
for arch in "${arches[@]}"; do
    build_zlib "$arch"
    build_bzip2 "$arch"
    build_cxx "$arch"
    build_icu "$arch"
    build_sqlite "$arch"
done
collect_licenses
extend_sdk
echo "$recipe" >out/.recipe
[[ ! -e $libraries ]] || mv "$libraries" previous
mv out "$libraries"
rm -rf "$scratch"
