# shellcheck shell=bash disable=SC2154,SC2034
# Builds the seeds into $FUZZ_BUILD/seeds, and the files that they link into $FUZZ_BUILD/files.
cases=$root/testdata/loader
linked=(-install_name @loader_path/input)
mkdir seed files

for arch in x86_64 arm64; do
    library "files/base-$arch" -install_name "@rpath/base-$arch"
    base=("files/base-$arch" "-Wl,-rpath,@loader_path")
    library "seed/reexports-$arch" -DNAME=other -DLOUD "${linked[@]}" "-Wl,-reexport_library,files/base-$arch" "${base[1]}"
    dylib "seed/interposes-$arch" "$cases/interposing/wrapper.c" "${base[@]}" "${linked[@]}" -Wl,-fixup_chains
    driver "files/client-$arch" -DCALLS=which "seed/interposes-$arch" "${base[@]}"
done

arch=x86_64
base=(files/base-x86_64 "-Wl,-rpath,@loader_path")
dylib seed/opcodes "$cases/fixups/lib.c" "$cases/thread_locals/lib.c" "$cases/weak_definitions/user.c" \
    -DNAME=which "${linked[@]}" -Wl,-no_fixup_chains
library seed/flat -DNAME=other -DCALLS=which "${base[@]}" "${linked[@]}" -Wl,-flat_namespace
# Enough lookups that the loader indexes the exports.
for number in {1..40}; do
    echo "__attribute__((weak)) int weak$number; static __attribute__((used)) int *use$number = &weak$number;"
done >many.c
dylib seed/many many.c "${linked[@]}" -Wl,-fixup_chains
program seed/addends "$cases/fixups/main.c" -DADDEND=0x123456789 -Wl,-undefined,dynamic_lookup -Wl,-fixup_chains
bundle seed/unwinds "$root/testdata/cxx/exceptions_across_images/plugin.cpp" -DFRAME_SIZE=16 \
    -Wl,-undefined,dynamic_lookup
driver seed/signed -Wl,-adhoc_codesign -Wl,-headerpad,400 -Wl,-dyld_env,DYLD_IMAGE_SUFFIX=_a:_b \
    -Wl,-dyld_env,DYLD_VERSIONED_LIBRARY_PATH=@executable_path/ -Wl,-dyld_env,DYLD_LIBRARY_PATH=a.framework/a \
    -Wl,-dyld_env,DYLD_INSERT_LIBRARIES=base-x86_64 -Wl,-weak_library,files/base-x86_64 \
    -Wl,-platform_version,macos,26.0,26.0
edit seed/signed sign 0x10000 granted
dylib seed/classes "$root/testdata/info/objc/classes.m" "${linked[@]}" -Wl,-undefined,dynamic_lookup
edit seed/fat32 fat 32 seed/reexports-{x86_64,arm64}
edit seed/fat64 fat 64 seed/interposes-arm64
if [[ -x $cctools-ld ]]; then
    linker=ld64
    old=(-mmacos-version-min=10.5 -nostdlib -lSystem "-Wl,-w" "$cases/old_programs/helper.s")
    dylib seed/classic "$cases/old_programs/lib.c" "${old[@]}" "${linked[@]}"
    program seed/thread "$cases"/old_programs/{crt,main}.c "${old[@]}" -DDYLD_SECTION -Wl,-undefined,dynamic_lookup
    library seed/renames -DNAME=other "${base[@]}" "${linked[@]}" -Wl,-alias,_which,_alias -Wl,-init,_other
fi

# Away from its lib folder, the tool leaves the large system libraries out.
cp "$build/mydyld-cache" .
for name in opcodes interposes-x86_64 reexports-x86_64 interposes-arm64; do
    arch=$([[ $name == *arm64 ]] && echo arm64 || echo x86_64)
    cp "seed/$name" files/input
    ./mydyld-cache build -o . "files/client-$arch" >/dev/null
    mv "dyld_shared_cache_$arch" "cache-$name"
done

arch=x86_64 driver padded -Wl,-adhoc_codesign -Wl,-headerpad,400
edit both fat 32 files/client-arm64 padded

rm -rf "$FUZZ_BUILD"/{seeds,files}
for target in parsers loader info; do python3 "$here/pack.py" "$FUZZ_BUILD/seeds/$target" seed/*; done
python3 "$here/pack.py" "$FUZZ_BUILD/seeds/cache" cache-*
python3 "$here/pack.py" "$FUZZ_BUILD/seeds/dylinker" padded both files/client-* seed/signed
mv files "$FUZZ_BUILD/files"
