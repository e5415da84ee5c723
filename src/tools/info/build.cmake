file(GLOB info_sources CONFIGURE_DEPENDS
    ${CMAKE_CURRENT_LIST_DIR}/*.c ${CMAKE_CURRENT_LIST_DIR}/check/*.c)
add_tool(mydyld-info ${info_sources})

set(MYDYLD_SDK "" CACHE PATH "The macOS SDK that mydyld-info --check uses if it is given none")
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/check/sdk.c PROPERTIES
    COMPILE_DEFINITIONS MYDYLD_SDK="${MYDYLD_SDK}")
