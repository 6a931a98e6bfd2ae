contactscope_sources(sources support)
add_library(contactscope_test_support STATIC ${sources})
target_link_libraries(contactscope_test_support PUBLIC
    contactscope_ui LibArchive::LibArchive nlohmann_json::nlohmann_json PkgConfig::HIGHWAY Qt6::Network Qt6::Test)
set(headers ${CONTACTSCOPE_STANDARD_HEADERS} <QApplication> <QTest> <nlohmann/json.hpp>)
target_precompile_headers(contactscope_test_support PRIVATE ${headers})

# One executable for a folder.
function(contactscope_test_program name folder)
    contactscope_sources(sources ${folder})
    add_executable(${name} ${sources})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE contactscope_memory_guard contactscope_test_support)
    add_dependencies(${name} contactscope contactscope-cli)
    list(FILTER sources INCLUDE REGEX "/tst_[a-z_]+\\.cpp$")
    foreach(source IN LISTS sources)
        get_filename_component(test ${source} NAME_WE)
        add_test(NAME ${test} COMMAND ${name} ${test})
        set_tests_properties(${test} PROPERTIES
            ENVIRONMENT "CONTACTSCOPE_FIXTURES=${CMAKE_CURRENT_SOURCE_DIR}/fixtures;QT_QPA_PLATFORM=offscreen")
    endforeach()
endfunction()

contactscope_test_program(core-tests core)
contactscope_test_program(ui-tests ui)
contactscope_test_program(contactscope-benchmark benchmarks)
contactscope_test_program(contactscope-pictures pictures)
# The work is in the libraries, so optimising these would only slow the build.
foreach(program IN ITEMS core-tests ui-tests contactscope-pictures)
    target_compile_options(${program} PRIVATE -Og)
endforeach()
if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(core-tests PRIVATE ${headers})
    target_precompile_headers(ui-tests REUSE_FROM core-tests)
    target_precompile_headers(contactscope-pictures REUSE_FROM core-tests)
    target_precompile_headers(contactscope-benchmark REUSE_FROM contactscope_test_support)
endif()

# Only Clang has libFuzzer. The lint preset has this target too, so the file is checked.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    add_executable(fuzz-readers EXCLUDE_FROM_ALL fuzz/fuzz_readers.cpp support/archives.cpp)
    target_link_libraries(fuzz-readers PRIVATE contactscope_core LibArchive::LibArchive)
    target_link_options(fuzz-readers PRIVATE -fsanitize=fuzzer)
endif()
