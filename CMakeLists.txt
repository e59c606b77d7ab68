cmake_minimum_required(VERSION 3.25)
project(tileloom VERSION 0.1.0 LANGUAGES CXX)

option(TILELOOM_BUILD_APPS "Build the command line program" ${PROJECT_IS_TOP_LEVEL})
option(TILELOOM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TILELOOM_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
include(cmake/modules.cmake)

add_subdirectory(src/core)
add_subdirectory(src/map)
add_subdirectory(src/wfc)
add_subdirectory(src/recipe)
add_subdirectory(src/formats)
add_subdirectory(src/render)

if(TILELOOM_BUILD_APPS)
    add_subdirectory(apps/cli)
endif()
if(TILELOOM_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
