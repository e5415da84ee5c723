# See interposers.c.
foreach(function malloc calloc realloc free posix_memalign)
    target_link_options(mydyld PRIVATE LINKER:--wrap=${function})
endforeach()
