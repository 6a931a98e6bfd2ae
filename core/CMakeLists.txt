function(contactscope_sources variable)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Qt is not linked here, so an algorithm that includes a Qt header does not compile.
contactscope_sources(sources base time contacts activity paths markov reach graph hcn outbreak)
add_library(contactscope_algorithms STATIC ${sources})
target_link_libraries(contactscope_algorithms
    PUBLIC contactscope_options
    PRIVATE Boost::headers Eigen3::Eigen PkgConfig::HIGHWAY PkgConfig::IGRAPH TBB::tbb)
target_precompile_headers(contactscope_algorithms PRIVATE ${CONTACTSCOPE_STANDARD_HEADERS})
# Kernels go one by one, so that what GCC inlines in them does not depend on their neighbours.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    contactscope_sources(kernels time paths markov outbreak)
    set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
# Highway includes these files again for each instruction set.
set_source_files_properties(outbreak/mark_scan.cpp reach/betweenness.cpp reach/spread_kernels.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# GCC would copy a row 16 bytes at a time, and the wider load that follows would wait for them.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mmove-max=512 CONTACTSCOPE_HAS_WIDE_MOVES)
if(CONTACTSCOPE_HAS_WIDE_MOVES)
    set_source_files_properties(reach/spread_kernels.cpp PROPERTIES
        COMPILE_OPTIONS "-mmove-max=512;-fpeel-loops" SKIP_PRECOMPILE_HEADERS ON)
endif()

contactscope_sources(sources files import import/formats import/layout import/rows library settings
    report analysis analyses analyses/hcn analyses/outbreak analyses/people project)
add_library(contactscope_core STATIC ${sources})
target_link_libraries(contactscope_core
    PUBLIC contactscope_algorithms Qt6::Core
    PRIVATE Boost::headers LibArchive::LibArchive LibXml2::LibXml2 nlohmann_json::nlohmann_json
        PkgConfig::NETTLE PkgConfig::XLSXWRITER Qt6::Network TBB::tbb ZLIB::ZLIB)
target_precompile_headers(contactscope_core PRIVATE ${CONTACTSCOPE_STANDARD_HEADERS})
file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/presets/*.json)
qt_add_resources(contactscope_core datasets BASE ${PROJECT_SOURCE_DIR} PREFIX / FILES
    ${PROJECT_SOURCE_DIR}/datasets/catalogue.json
    ${PROJECT_SOURCE_DIR}/datasets/simulated-sample.tsv ${presets}
    ${PROJECT_SOURCE_DIR}/resources/contactscope.svg)
