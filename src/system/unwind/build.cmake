target_link_options(mydyld PRIVATE LINKER:--wrap=_Unwind_Find_FDE)
