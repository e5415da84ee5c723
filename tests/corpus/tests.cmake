# As many cases as take about 100 seconds on two cores. README.md says how to run them all.
set(corpus_arm64 7zip ast-grep biome buf bun dbmate esbuild ffmpeg gifsicle hermes ninja node node-sharp
    postgres protoc rescript ripgrep sass wizer)
set(corpus_x86_64 ${corpus_arm64} app-builder elm-format optipng)
set(corpus_workouts bun node postgres sass)

function(add_corpus_test name arch)
    add_skippable_test(corpus/${name}:${arch}
        ${PROJECT_SOURCE_DIR}/tests/corpus/from-ctest ${arch} ${ARGN})
endfunction()

foreach(arch x86_64 arm64)
    foreach(name ${corpus_${arch}})
        add_corpus_test(${name} ${arch} ${name})
    endforeach()
endforeach()
foreach(name ${corpus_workouts})
    add_corpus_test(${name}/workout x86_64 --script workout.sh ${name})
endforeach()

# mydyld-info may call no real program unlaunchable. These are small, and between them have every
# fixup format, both entry commands, fat files and signatures.
foreach(arch x86_64 arm64)
    add_skippable_test(info/corpus:${arch} ${PROJECT_SOURCE_DIR}/tests/corpus/check
        --inspect $<TARGET_FILE:mydyld-info> --arch ${arch}
        app-builder esbuild gifsicle ninja optipng ripgrep)
endforeach()
