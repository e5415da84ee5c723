file(GLOB_RECURSE framework_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.[cS])
target_sources(mydyld PRIVATE ${framework_sources})
