cmake_minimum_required(VERSION 4.4)
project(mydyld VERSION 0.1.0 LANGUAGES C ASM)

option(MYDYLD_ARM64 "Also cross-build mydyld-arm64" OFF)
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

# No GCC 16 that cross-compiles for arm64 is packaged for Debian 12 or by conda-forge.
set(oldest_gcc 16)
if(CMAKE_CROSSCOMPILING)
    set(oldest_gcc 15)
endif()
if(NOT CMAKE_C_COMPILER_ID STREQUAL GNU OR CMAKE_C_COMPILER_VERSION VERSION_LESS oldest_gcc)
    message(FATAL_ERROR "mydyld needs GCC ${oldest_gcc} or later, and ${CMAKE_C_COMPILER} is "
        "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}. To change it, remove the build folder.")
endif()

if(NOT CMAKE_CROSSCOMPILING)
    try_run(static_status static_builds SOURCE_FROM_CONTENT empty.c "int main() {}" NO_CACHE
        COMPILE_DEFINITIONS -fPIE LINK_OPTIONS -static-pie)
    if(NOT static_builds OR NOT static_status EQUAL 0)
        message(FATAL_ERROR "${CMAKE_C_COMPILER} -static-pie makes no program that starts. It needs "
            "glibc's libc.a, and must add no run path, as a conda compiler's specs file does.")
    endif()
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
# Darwin's char is signed on both processors, and its frames chain through the frame pointer.
add_compile_options(-fPIE -fsigned-char -fno-omit-frame-pointer -fno-strict-aliasing -fexceptions
    -fdata-sections -U_FORTIFY_SOURCE -Wall -Wextra -Wshadow -Wvla -Wundef -Wwrite-strings
    -Wno-missing-field-initializers)
# Initialized structures and unions go whole to the program, the kernel and cache files.
add_compile_options(-fzero-init-padding-bits=all)
add_link_options(-pie)
include_directories(include src src/arch/${MYDYLD_ARCH})

add_subdirectory(src)

if(MYDYLD_ARM64 AND NOT MYDYLD_ARCH STREQUAL "arm64")
    find_program(MYDYLD_ARM64_CC aarch64-linux-gnu-gcc REQUIRED DOC "The compiler for mydyld-arm64")
    include(ExternalProject)
    ExternalProject_Add(mydyld-arm64
        SOURCE_DIR ${PROJECT_SOURCE_DIR}
        BINARY_DIR ${PROJECT_BINARY_DIR}/arm64
        PREFIX ${PROJECT_BINARY_DIR}/arm64/stamps
        CMAKE_ARGS
            -DCMAKE_TOOLCHAIN_FILE=${PROJECT_SOURCE_DIR}/tools/lib/aarch64.cmake
            -DCMAKE_C_COMPILER=${MYDYLD_ARM64_CC}
            -DCMAKE_BUILD_TYPE=${CMAKE_BUILD_TYPE}
            -DCMAKE_COMPILE_WARNING_AS_ERROR=${CMAKE_COMPILE_WARNING_AS_ERROR}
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
