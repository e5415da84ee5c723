# Builds the exec shim with `compiler`, for mydyld to carry as `name`.
function(carry_exec_shim name compiler)
    set(from ${PROJECT_SOURCE_DIR}/src)
    set(sources ${from}/exec_shim/shim.c ${from}/macho/file.c ${from}/macho/error.c)
    foreach(shared path_search preload program_file route)
        list(APPEND sources ${from}/system/process/${shared}.c)
    endforeach()
    file(GLOB headers ${from}/system/process/*.h ${from}/macho/*.h)
    set(shim ${CMAKE_CURRENT_BINARY_DIR}/${name}.so)
    # It names no symbol version, so any glibc or musl will do. Before glibc 2.34 dlsym is in libdl.
    add_custom_command(OUTPUT ${shim}
        COMMAND ${compiler} -std=gnu23 -Os -s -shared -nostdlib -fPIC -fvisibility=hidden -fno-stack-protector
            -fno-delete-null-pointer-checks -ffunction-sections -D_GNU_SOURCE -U_FORTIFY_SOURCE -I${from}
            -Wl,--gc-sections,-z,noseparate-code,--no-as-needed -o ${shim} ${sources} -l:libdl.so.2
        DEPENDS ${sources} ${headers}
        COMMENT "Building the exec shim with ${compiler}")
    set_property(SOURCE exec_shim/carried.c APPEND PROPERTY OBJECT_DEPENDS ${shim})
    set_property(SOURCE exec_shim/carried.c APPEND PROPERTY COMPILE_DEFINITIONS ${name}="${shim}")
endfunction()

target_sources(mydyld PRIVATE exec_shim/carried.c)
carry_exec_shim(OWN_SHIM ${CMAKE_C_COMPILER})
if(CMAKE_CROSSCOMPILING)
    find_program(MYDYLD_BUILDERS_CC cc NO_CMAKE_FIND_ROOT_PATH)
    if(MYDYLD_BUILDERS_CC)
        carry_exec_shim(BUILDERS_SHIM ${MYDYLD_BUILDERS_CC})
    endif()
endif()
