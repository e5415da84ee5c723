set(MYDYLD_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} CACHE PATH "Where the programs go")

# The export index, and the code that finds or adapts each export, come from the .spec files.
file(GLOB_RECURSE specs CONFIGURE_DEPENDS *.spec)
add_executable(export-generator exports/generator.c)
target_link_options(export-generator PRIVATE -static-pie)
add_custom_command(OUTPUT export_index.c export_code.S
    COMMAND export-generator export_index.c export_code.S ${specs}
    DEPENDS export-generator ${specs}
    COMMENT "Generating the export index")
add_custom_target(export-tables DEPENDS export_index.c export_code.S)
add_library(exports STATIC exports/index.c export_index.c)
add_dependencies(exports export-tables)

file(GLOB macho_sources CONFIGURE_DEPENDS macho/*.c macho/digest/*.c)
add_library(macho STATIC ${macho_sources})

# Search, mapping and binding: the part of the loader that the tools share.
file(GLOB loader_sources CONFIGURE_DEPENDS loader/*.c loader/support/*.c cache/*.c)
add_library(loader STATIC ${loader_sources} arch/${MYDYLD_ARCH}/processor.c)
target_compile_definitions(loader PUBLIC MYDYLD_VERSION="${PROJECT_VERSION}")
target_link_libraries(loader PUBLIC macho exports)

# Every import passes through these. Compiled as one unit, they inline into each other.
set(binding_sources loader/bind.c loader/resolve.c loader/lookup.c loader/export_index.c
    loader/scope.c loader/support/table.c)
set_source_files_properties(${binding_sources} PROPERTIES UNITY_GROUP binding)
set_target_properties(loader PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_compile_options(loader PRIVATE $<$<CONFIG:Release>:-O3> -fno-tree-slp-vectorize)
# Vector stores of small structures make the loads that follow them wait.
target_compile_options(macho PRIVATE $<$<CONFIG:Release>:-O3> -fomit-frame-pointer
    -fno-tree-slp-vectorize)

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS
    boot/*.c loader/runtime/*.c system/*.c objc/*.c frameworks/*.[cS] arch/${MYDYLD_ARCH}/*.[cS])
list(FILTER runtime_sources EXCLUDE REGEX /processor.c$)
add_executable(mydyld ${runtime_sources} export_code.S)
add_dependencies(mydyld export-tables)
# Likewise for what every dlsym passes through.
set_source_files_properties(loader/runtime/dlsym.c loader/runtime/errors.c loader/runtime/locks.c
    loader/runtime/snapshot.c PROPERTIES UNITY_GROUP dlsym)
set_target_properties(mydyld PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_link_libraries(mydyld PRIVATE loader)
target_link_options(mydyld PRIVATE -static-pie LINKER:-e,start LINKER:-z,noexecstack)
set_target_properties(mydyld PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${MYDYLD_OUTPUT_DIRECTORY})
# It runs before there is a thread pointer, so before there is a stack guard to check.
set_source_files_properties(boot/self_rebase.c PROPERTIES COMPILE_OPTIONS -fno-stack-protector)
if(CMAKE_CROSSCOMPILING)
    set_target_properties(mydyld PROPERTIES OUTPUT_NAME mydyld-${MYDYLD_ARCH})
endif()

# A part with link options or generated files of its own keeps them in a build.cmake.
file(GLOB_RECURSE parts CONFIGURE_DEPENDS build.cmake)
foreach(part ${parts})
    include(${part})
endforeach()

# The tools read files of either architecture, so a cross build has no need of them.
if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(tools)
endif()
