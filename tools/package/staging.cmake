# Generated files are made in a scratch folder and then installed, so that DESTDIR and the manifest
# apply. It is not in the build folder, where `sudo cmake --install` would leave files of root's.
execute_process(COMMAND mktemp -d OUTPUT_VARIABLE scratch OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT scratch)
    message(FATAL_ERROR "cannot make a temporary folder")
endif()
