set(arches ${MYDYLD_ARCH} arm64)
list(REMOVE_DUPLICATES arches)

function(add_skippable_test name)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
        ENVIRONMENT MYDYLD_BUILD=${PROJECT_BINARY_DIR})
endfunction()

# Reads a "KEY: words" comment in a case.
function(case_setting result file key)
    file(STRINGS ${file} line REGEX "^(#|//) ${key}: " LIMIT_COUNT 1)
    if(line)
        string(REGEX REPLACE "^[^:]*: " "" line "${line}")
        separate_arguments(words UNIX_COMMAND "${line}")
        set(${result} ${words} PARENT_SCOPE)
    else()
        set(${result} ${ARGN} PARENT_SCOPE)
    endif()
endfunction()

# Mach-O programs: testdata/SUBJECT/NAME.c, or testdata/SUBJECT/NAME/case.sh. The loader's cases are
# built by both linkers; a case narrows or widens that with "arches:" and "linkers:" comments.
set(testdata ${PROJECT_SOURCE_DIR}/testdata)
file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${testdata}
    ${testdata}/*/*.[cm] ${testdata}/*/*.mm ${testdata}/*/*.cpp ${testdata}/*/*/case.sh)
list(FILTER cases EXCLUDE REGEX "^(bench|demo|include)/")
foreach(case ${cases})
    string(REGEX REPLACE "(/case)?\\.[a-z]+$" "" name ${case})
    set(default_linkers lld)
    if(case MATCHES "^loader/")
        set(default_linkers lld ld64)
    endif()
    case_setting(case_arches ${testdata}/${case} arches ${arches})
    case_setting(linkers ${testdata}/${case} linkers ${default_linkers})
    foreach(arch ${case_arches})
        if(arch IN_LIST arches)
            foreach(linker ${linkers})
                add_skippable_test(${name}:${arch}:${linker}
                    ${CMAKE_CURRENT_SOURCE_DIR}/cases/run ${testdata}/${case} ${arch} ${linker})
            endforeach()
            # A cache must change nothing, so the loader's cases run with one too.
            if(case MATCHES "^(loader|cxx)/")
                list(GET linkers 0 linker)
                add_skippable_test(${name}:${arch}:${linker}:cached
                    ${CMAKE_CURRENT_SOURCE_DIR}/cases/run ${testdata}/${case} ${arch} ${linker} cached)
            endif()
        endif()
    endforeach()
endforeach()

foreach(arch x86_64 arm64)
    add_skippable_test(abi:${arch}
        ${CMAKE_CURRENT_SOURCE_DIR}/cases/run ${CMAKE_CURRENT_SOURCE_DIR}/abi/case.sh ${arch})
endforeach()

# Units: tests/unit/NAME.c. A "sources:" comment names what it needs from src/ beyond the loader.
find_library(CMOCKA cmocka)
file(GLOB units CONFIGURE_DEPENDS unit/*.c)
foreach(unit ${units})
    cmake_path(GET unit STEM name)
    if(CMOCKA)
        case_setting(sources ${unit} sources)
        list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/)
        add_executable(unit-${name} ${unit} ${sources})
        target_link_libraries(unit-${name} loader ${CMOCKA} m)
        add_skippable_test(unit/${name} unit-${name})
    else()
        add_skippable_test(unit/${name} sh -c
            "echo 'SKIPPED: install libcmocka-dev' && test -z \"$CI\" && exit 77")
    endif()
endforeach()

add_skippable_test(coverage ${PROJECT_SOURCE_DIR}/tools/coverage --check)
add_skippable_test(fuzz ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/run)
include(corpus/tests.cmake)
