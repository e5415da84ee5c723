add_tool(mydyld-set-dylinker ${CMAKE_CURRENT_LIST_DIR}/main.c
    ${CMAKE_CURRENT_LIST_DIR}/../replace_file.c)
