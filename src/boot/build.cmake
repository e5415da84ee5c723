# A small program's launch is mostly page faults on our own code and data. So the object files that
# every launch uses are linked side by side; tools/list-launch-objects finds out which they are.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS boot/launch_objects.txt)
file(STRINGS boot/launch_objects.txt launch_objects REGEX "^[^#.]")
file(STRINGS boot/launch_objects.txt large_buffers REGEX "^[.]")
string(JOIN " " large_buffers ${large_buffers})

# Sets `result` to a linker script's patterns for those sections of each of them.
function(launch_sections result sections)
    list(TRANSFORM launch_objects REPLACE "(.+)" "    *\\1(${sections})\n" OUTPUT_VARIABLE lines)
    string(JOIN "" text ${lines})
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

launch_sections(launch_text ".text .text.[!u]*")
launch_sections(launch_rodata ".rodata .rodata.*")
launch_sections(launch_bss ".bss .bss.*")
configure_file(boot/launch_order.ld.in launch_order.ld @ONLY)
target_link_options(mydyld PRIVATE LINKER:-T,${CMAKE_CURRENT_BINARY_DIR}/launch_order.ld
    LINKER:-Map,${CMAKE_CURRENT_BINARY_DIR}/mydyld.map)
set_property(TARGET mydyld APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/launch_order.ld)

# See bootstrap.c and glibc_origin.c.
target_link_options(mydyld PRIVATE LINKER:--wrap=main LINKER:--wrap=_dl_get_origin)
