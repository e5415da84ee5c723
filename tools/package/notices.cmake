# What the licences of the statically linked libraries ask for: a notice, their texts, their exact
# versions, and our source, so that the programs can be linked again.

# Leaves the result empty if the command fails.
function(output_of result)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output RESULT_VARIABLE status ERROR_QUIET
        OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(NOT status EQUAL 0)
        set(output "")
    endif()
    set(${result} "${output}" PARENT_SCOPE)
endfunction()

# Takes the first file that a pattern matches, since distributions keep them in different places.
function(take_licence name)
    foreach(pattern ${ARGN})
        file(GLOB found "/usr/share/${pattern}")
        if(found)
            list(GET found 0 found)
            configure_file("${found}" "${scratch}/licenses/${name}.txt" COPYONLY)
            return()
        endif()
    endforeach()
    message(WARNING "this system has no text for ${documents}/licenses/${name}.txt: "
        "add it before you pass the programs on")
endfunction()

# The package that an archive came from, as dpkg, rpm or pacman knows it.
function(describe_archive result compiler archive)
    output_of(path "${compiler}" -print-file-name=${archive})
    file(REAL_PATH "${path}" path)
    output_of(owner dpkg-query -S "${path}")
    if(owner)
        string(REGEX REPLACE ": .*" "" owner "${owner}")
        output_of(package dpkg-query -W
            [[-f=${Package} ${Version}, from the source package ${source:Package} ${source:Version}]]
            ${owner})
        output_of(built_using dpkg-query -W [[-f=${Built-Using}]] ${owner})
        string(REGEX MATCHALL "(glibc|gcc-[0-9]+) \\([^)]*\\)" built_using "${built_using}")
        list(JOIN built_using ", " built_using)
        if(built_using)
            string(APPEND package ",\n      built using ${built_using}")
        endif()
    else()
        output_of(package rpm -qf --qf "%{NVRA}, from %{SOURCERPM}" "${path}")
    endif()
    if(NOT package)
        output_of(package pacman -Qo "${path}")
    endif()
    if(NOT package)
        output_of(banner "${compiler}" --version)
        string(REGEX REPLACE "\n.*" "" banner "${banner}")
        set(package "${archive} as found by ${banner}")
    endif()
    set(${result} "${package}" PARENT_SCOPE)
endfunction()

foreach(compiler ${compilers})
    output_of(machine "${compiler}" -dumpmachine)
    output_of(macros "${compiler}" -E -dM -include features.h -x c /dev/null)
    string(REGEX REPLACE ".*#define __GLIBC_MINOR__ ([0-9]+).*" "2.\\1" release "${macros}")
    describe_archive(package "${compiler}" libc.a)
    string(APPEND glibc_versions "\n  ${machine}: glibc ${release}\n    ${package}")
    describe_archive(package "${compiler}" libgcc_eh.a)
    string(APPEND libgcc_versions "\n  ${machine}:\n    ${package}")
endforeach()
output_of(system sh -c [[. /etc/os-release && echo "$PRETTY_NAME"]])
configure_file("${CMAKE_CURRENT_LIST_DIR}/NOTICE.in" "${scratch}/NOTICE" @ONLY)

take_licence(LGPL-2.1 common-licenses/LGPL-2.1 licenses/glibc/COPYING.LIB licenses/spdx/LGPL-2.1-or-later.txt)
take_licence(glibc doc/libc6/copyright licenses/glibc/LICENSES)
take_licence(GPL-3 common-licenses/GPL-3 licenses/libgcc/COPYING3 licenses/spdx/GPL-3.0-or-later.txt)
take_licence(libgcc doc/gcc-*-base/copyright licenses/libgcc/COPYING.RUNTIME
    licenses/*gcc*/RUNTIME.LIBRARY.EXCEPTION)
take_licence(Unicode doc/unicode-data/copyright licenses/*icu*/LICENSE doc/perl-base/copyright)

file(ARCHIVE_CREATE OUTPUT "${scratch}/mydyld-${version}-source.tar.gz" COMPRESSION GZip
    PATHS CMakeLists.txt LICENSE README.md docs include src tools/build tools/lib tools/package
    WORKING_DIRECTORY "${source_folder}")

file(INSTALL "${scratch}/NOTICE" "${scratch}/licenses" "${scratch}/mydyld-${version}-source.tar.gz"
    DESTINATION "${documents}")
file(REMOVE_RECURSE "${scratch}")
