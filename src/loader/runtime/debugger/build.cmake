# strip keeps the dynamic symbol table, and gdb reads that too.
foreach(symbol __jit_debug_descriptor __jit_debug_register_code mydyld_show_images)
    target_link_options(mydyld PRIVATE LINKER:--export-dynamic-symbol=${symbol})
endforeach()
