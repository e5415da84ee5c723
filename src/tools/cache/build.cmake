file(GLOB cache_tool_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
add_tool(mydyld-cache ${cache_tool_sources} ${CMAKE_CURRENT_LIST_DIR}/../replace_file.c)

# The cache of system libraries, where tools/build has built them from their upstream sources.
set(MYDYLD_SYSTEM_LIBRARIES "" CACHE PATH "Holds ARCH/usr/lib/libc++.1.dylib and the like")
foreach(arch x86_64 arm64)
    set(root ${MYDYLD_SYSTEM_LIBRARIES}/${arch})
    if(MYDYLD_SYSTEM_LIBRARIES AND EXISTS ${root} AND NOT CMAKE_CROSSCOMPILING)
        file(GLOB dylibs ${root}/usr/lib/*.dylib)
        set(cache ${MYDYLD_OUTPUT_DIRECTORY}/lib/mydyld/dyld_shared_cache_${arch})
        add_custom_command(OUTPUT ${cache}
            COMMAND mydyld-cache build --arch ${arch} --system ${root}
                -o ${MYDYLD_OUTPUT_DIRECTORY}/lib/mydyld
            DEPENDS mydyld-cache ${dylibs})
        add_custom_target(system-cache-${arch} ALL DEPENDS ${cache})
    endif()
endforeach()
