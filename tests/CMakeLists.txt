find_package(GTest REQUIRED)
include(GoogleTest)

set(TILELOOM_TILED_PREFIX ${PROJECT_SOURCE_DIR}/build/tiled CACHE PATH
    "The Tiled that tests compare with, as scripts/install leaves it")
set(TILELOOM_TEST_CLANG "" CACHE FILEPATH "A Clang for the tests of a library that GCC builds")

# The library does the heavy work; optimising test bodies only slows the build.
function(tileloom_test_options target)
    tileloom_compile_options(${target})
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    if(TILELOOM_TEST_CLANG AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # It takes less than half of GCC's time over them.
        set_property(TARGET ${target} PROPERTY
            CXX_COMPILER_LAUNCHER ${PROJECT_SOURCE_DIR}/cmake/with-compiler ${TILELOOM_TEST_CLANG})
    endif()
endfunction()

# The headers that every test program needs are compiled once.
tileloom_headers(test_headers ${tileloom_shared_headers} <gtest/gtest.h> <fstream> <random> <thread>)
tileloom_test_options(test_headers)
target_link_libraries(test_headers PRIVATE GTest::gtest_main)

# Declares the test program <name>_tests. Tests may include their module's private headers.
function(tileloom_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "LOADS_DRIVERS" "" "LINKS;SOURCES")
    set(target ${name}_tests)
    add_executable(${target} ${arg_SOURCES})
    tileloom_test_options(${target})
    target_precompile_headers(${target} REUSE_FROM test_headers)
    target_include_directories(${target} PRIVATE
        ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src/${name})
    target_compile_definitions(${target} PRIVATE TILELOOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
        TILELOOM_TILED_PREFIX="${TILELOOM_TILED_PREFIX}")
    target_link_libraries(${target} PRIVATE ${arg_LINKS} GTest::gtest_main)
    if(arg_LOADS_DRIVERS)
        # Mesa leaks from modules that it has unloaded, which no suppression can name.
        set(environment ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
    endif()
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
        PROPERTIES LABELS ${name} ${environment})
endfunction()

foreach(module core map autotile dress collision world wfc rules recipe recipes promises formats image ldtk tiled level_file
        learn tools store streaming render gpu c fuzz released)
    add_subdirectory(${module})
endforeach()
if(TILELOOM_BUILD_APPS)
    add_subdirectory(cli)
    if(TILELOOM_HAS_VIEWER)
        add_subdirectory(desktop)
    endif()
endif()
