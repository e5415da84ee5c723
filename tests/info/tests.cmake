# No real program may be called unlaunchable. These are small, and between them have every fixup
# format, both entry commands, fat files and signatures.
find_program(NPM npm)
foreach(arch x86_64 arm64)
    if(NPM)
        add_skippable_test(info/corpus:${arch} ${PROJECT_SOURCE_DIR}/tests/corpus/check
            --inspect $<TARGET_FILE:mydyld-info> --arch ${arch}
            app-builder esbuild gifsicle ninja optipng ripgrep)
    else()
        add_skippable_test(info/corpus:${arch} sh -c
            "echo 'SKIPPED: install npm' && test -z \"$CI\" && exit 77")
    endif()
endforeach()
