add_skippable_test(fuzz ${CMAKE_CURRENT_LIST_DIR}/run)
