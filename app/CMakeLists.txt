contactscope_sources(sources cli)
add_executable(contactscope-cli ${sources})
target_link_libraries(contactscope-cli PRIVATE contactscope_render CLI11::CLI11)
target_precompile_headers(contactscope-cli PRIVATE ${CONTACTSCOPE_STANDARD_HEADERS} <CLI/CLI.hpp>)

add_executable(contactscope window_main.cpp)
target_link_libraries(contactscope PRIVATE contactscope_ui)
