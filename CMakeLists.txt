cmake_minimum_required(VERSION 3.18)
project(mydyld VERSION 0.1.0 LANGUAGES C ASM)

option(MYDYLD_ARM64 "Also cross-build mydyld-arm64" OFF)
option(MYDYLD_STRICT "Treat warnings as errors" OFF)
option(MYDYLD_TESTS "Build and register the tests" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    set(MYDYLD_ARCH arm64)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    set(MYDYLD_ARCH x86_64)
else()
    message(FATAL_ERROR "mydyld needs x86_64 or aarch64 Linux")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
# Darwin's char is signed on both processors, and its frames chain through the frame pointer.
add_compile_options(-fPIE -fsigned-char -fno-omit-frame-pointer -fno-strict-aliasing -fexceptions
    -fdata-sections -U_FORTIFY_SOURCE -Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla -Wundef -Wwrite-strings
    -Wno-missing-field-initializers $<$<BOOL:${MYDYLD_STRICT}>:-Werror>)
add_link_options(-pie)
include_directories(include src src/arch/${MYDYLD_ARCH})

add_subdirectory(src)

if(MYDYLD_ARM64 AND NOT MYDYLD_ARCH STREQUAL "arm64")
    include(ExternalProject)
    ExternalProject_Add(mydyld-arm64
        SOURCE_DIR ${PROJECT_SOURCE_DIR}
        BINARY_DIR ${PROJECT_BINARY_DIR}/arm64
        PREFIX ${PROJECT_BINARY_DIR}/arm64/stamps
        CMAKE_ARGS
            -DCMAKE_TOOLCHAIN_FILE=${PROJECT_SOURCE_DIR}/tools/lib/aarch64.cmake
            -DCMAKE_BUILD_TYPE=${CMAKE_BUILD_TYPE}
            -DMYDYLD_STRICT=${MYDYLD_STRICT}
            -DMYDYLD_OUTPUT_DIRECTORY=${PROJECT_BINARY_DIR}
        BUILD_COMMAND ${CMAKE_COMMAND} --build . --target mydyld
        BUILD_ALWAYS ON
        INSTALL_COMMAND "")
endif()

if(NOT CMAKE_CROSSCOMPILING)
    include(tools/package/install.cmake)
endif()

if(MYDYLD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
