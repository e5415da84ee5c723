# Darwin's libm never sets errno, and clang moves calls to it across code that reads errno. So we
# link a copy of the host's in which that variable has another name; see errors.c.
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libm.a
    OUTPUT_VARIABLE host_libm OUTPUT_STRIP_TRAILING_WHITESPACE)
# On x86_64, libm.a is a linker script that names the archive.
file(READ ${host_libm} script LIMIT 1024)
if(script MATCHES "GROUP \\( ([^ ]+)")
    set(host_libm ${CMAKE_MATCH_1})
endif()
set(quiet_libm ${CMAKE_CURRENT_BINARY_DIR}/quiet_libm.a)
add_custom_command(OUTPUT ${quiet_libm}
    COMMAND ${CMAKE_OBJCOPY} --redefine-sym errno=discarded_math_errno ${host_libm} ${quiet_libm}
    DEPENDS ${host_libm}
    COMMENT "Taking errno out of libm")
add_custom_target(quiet-libm DEPENDS ${quiet_libm})
add_dependencies(mydyld quiet-libm)
target_link_libraries(mydyld PRIVATE ${quiet_libm})
