add_skippable_test(coverage ${PROJECT_SOURCE_DIR}/tools/coverage --check)
