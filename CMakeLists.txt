cmake_minimum_required(VERSION 4.4)
project(contactscope VERSION 0.1.0 LANGUAGES CXX
    DESCRIPTION "Explorer for face-to-face contact data")

option(CONTACTSCOPE_TESTS "Build the tests and benchmarks" ON)
set(CONTACTSCOPE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
include(cmake/Packaging.cmake)
if(CONTACTSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
