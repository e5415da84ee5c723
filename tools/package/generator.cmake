# CPack reads this once for each kind of package. It installs into a scratch folder, so binfmt.cmake
# has to be told where the files will end up.
if(CPACK_GENERATOR STREQUAL DEB)
    set(ENV{MYDYLD_FINAL_PREFIX} /usr)
else()
    set(ENV{MYDYLD_FINAL_PREFIX} /usr/local)
endif()
