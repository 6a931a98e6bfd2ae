set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

find_program(CCACHE ccache)
if(CCACHE)
    # Without these settings, ccache passes over every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

# What every target of the project is built with.
add_library(contactscope_options INTERFACE)
target_include_directories(contactscope_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(contactscope_options INTERFACE
    CONTACTSCOPE_VERSION="${PROJECT_VERSION}"
    QT_NO_EMIT) # oneTBB has a function of that name.
target_compile_options(contactscope_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual
    # GCC 12 reports overlapping copies inside std::string's own operator+ (GCC bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -fpch-preprocess>
    # Clang reports a deprecated call inside libstdc++ 12's own stable_sort.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
target_link_options(contactscope_options INTERFACE -Wl,--as-needed)
if(CONTACTSCOPE_SANITIZE)
    target_compile_options(contactscope_options INTERFACE
        -fsanitize=${CONTACTSCOPE_SANITIZE} -fno-sanitize-recover=all -O1 -g1 -D_GLIBCXX_ASSERTIONS)
    target_link_options(contactscope_options INTERFACE -fsanitize=${CONTACTSCOPE_SANITIZE})
    target_compile_definitions(contactscope_options INTERFACE CONTACTSCOPE_SANITIZED)
endif()

set(CONTACTSCOPE_STANDARD_HEADERS
    <algorithm> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <numeric>
    <optional> <span> <string> <variant> <vector> <fmt/format.h>)
