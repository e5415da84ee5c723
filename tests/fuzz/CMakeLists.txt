# A project of its own, since it needs clang and sanitizers. ./run configures it.
cmake_minimum_required(VERSION 4.4)
project(fuzz LANGUAGES C)

set(CMAKE_C_STANDARD 23)
set(CMAKE_LINKER_TYPE LLD)
set(src ${PROJECT_SOURCE_DIR}/../../src)
string(REPLACE aarch64 arm64 arch ${CMAKE_SYSTEM_PROCESSOR})
include_directories(${src} ${src}/../include ${src}/arch/${arch})
add_compile_definitions(_GNU_SOURCE MYDYLD_VERSION="${MYDYLD_VERSION}")
# The loader's heap bypasses any replacement of malloc, and here must not.
add_compile_definitions(__libc_calloc=calloc __libc_realloc=realloc __libc_memalign=memalign
    __libc_free=free)
# Both processors allow unaligned access, and files do hold unaligned tables.
add_compile_options(-O1 -gline-tables-only -fsigned-char -fno-strict-aliasing -ffunction-sections
    -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=alignment -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined LINKER:--gc-sections)

file(GLOB sources CONFIGURE_DEPENDS ${src}/macho/*.c ${src}/macho/digest/*.c ${src}/cache/*.c
    ${src}/loader/*.c ${src}/loader/support/*.c)
add_library(instrumented STATIC ${sources} ${src}/arch/${arch}/processor.c
    ${src}/loader/runtime/thread_locals.c ${src}/tools/cache/prebind.c ${src}/tools/cache/progress.c
    ${src}/tools/cache/wanted_exports.c input.c linking.c)
target_link_libraries(instrumented ${MYDYLD_BUILD}/src/libexports.a)

foreach(target parsers loader cache info dylinker)
    add_executable(${target} ${target}.c)
    target_link_libraries(${target} instrumented)
    target_link_options(${target} PRIVATE LINKER:--wrap=image_file_open,--wrap=opendir,--wrap=readlink)
endforeach()

file(GLOB_RECURSE info_sources CONFIGURE_DEPENDS ${src}/tools/info/*.c)
list(FILTER info_sources EXCLUDE REGEX /main.c$)
target_sources(info PRIVATE ${info_sources} ${src}/tools/output.c)
target_sources(dylinker PRIVATE ${src}/tools/set_dylinker/edit.c)
