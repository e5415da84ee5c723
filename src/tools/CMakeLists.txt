add_library(tool-support STATIC output.c replace_file.c)
target_link_libraries(tool-support PUBLIC loader)

function(add_tool name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE tool-support)
    target_link_options(${name} PRIVATE -static-pie)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${MYDYLD_OUTPUT_DIRECTORY})
endfunction()

add_tool(mydyld-cache cache)
add_tool(mydyld-info info)
add_tool(mydyld-set-dylinker set_dylinker)

set(MYDYLD_SDK "" CACHE PATH "The macOS SDK that mydyld-info --check uses if it is given none")
set_source_files_properties(info/check/sdk.c PROPERTIES COMPILE_DEFINITIONS MYDYLD_SDK="${MYDYLD_SDK}")

# The cache of system libraries, where tools/build has built them from their upstream sources.
set(MYDYLD_SYSTEM_LIBRARIES "" CACHE PATH "Holds ARCH/usr/lib/libc++.1.dylib and the like")
set(cache_folder ${MYDYLD_OUTPUT_DIRECTORY}/lib/mydyld)
foreach(arch x86_64 arm64)
    set(root ${MYDYLD_SYSTEM_LIBRARIES}/${arch})
    if(MYDYLD_SYSTEM_LIBRARIES AND EXISTS ${root})
        file(GLOB dylibs ${root}/usr/lib/*.dylib)
        add_custom_command(OUTPUT ${cache_folder}/dyld_shared_cache_${arch}
            COMMAND mydyld-cache build --arch ${arch} --system ${root} -o ${cache_folder}
            DEPENDS mydyld-cache ${dylibs})
        add_custom_target(system-cache-${arch} ALL DEPENDS ${cache_folder}/dyld_shared_cache_${arch})
    endif()
endforeach()
