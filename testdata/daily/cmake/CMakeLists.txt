cmake_minimum_required(VERSION 4.4)
project(example C)
set(CMAKE_C_STANDARD 23)
enable_testing()

add_executable(outcomes ../common/outcomes.c)
foreach(outcome passes fails asserts crashes hangs)
    add_test(NAME ${outcome} COMMAND outcomes ${outcome})
endforeach()
