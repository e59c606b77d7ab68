find_package(benchmark REQUIRED)
find_package(hwy 1.0 REQUIRED)

add_executable(tileloom_bench autotile_bench.cpp collision_bench.cpp map_bench.cpp
    dress_ldtk_bench.cpp dress_tiled_bench.cpp endless_bench.cpp endless_recipe_bench.cpp
    noise_bench.cpp regions_bench.cpp themes_bench.cpp)
set_target_properties(tileloom_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
tileloom_compile_options(tileloom_bench)
target_link_libraries(tileloom_bench PRIVATE
    tileloom::autotile tileloom::collision tileloom::formats tileloom::rules hwy::hwy
    benchmark::benchmark_main)
target_compile_definitions(tileloom_bench PRIVATE TILELOOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Apart, because it counts every allocation.
add_executable(tileloom_ldtk_bench ldtk_bench.cpp)
set_target_properties(tileloom_ldtk_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
tileloom_compile_options(tileloom_ldtk_bench)
target_link_libraries(tileloom_ldtk_bench PRIVATE tileloom::formats benchmark::benchmark_main)

# Apart, because the others are run many times over and a walk takes a minute.
find_package(TBB REQUIRED)
add_executable(tileloom_streaming_bench streaming_bench.cpp)
set_target_properties(tileloom_streaming_bench PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
tileloom_compile_options(tileloom_streaming_bench)
target_link_libraries(tileloom_streaming_bench PRIVATE
    tileloom::collision tileloom::formats TBB::tbb benchmark::benchmark_main)
target_compile_definitions(tileloom_streaming_bench PRIVATE
    TILELOOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Apart, because it takes pictures as arguments.
add_executable(tileloom_deflate_bench deflate_bench.cpp)
set_target_properties(tileloom_deflate_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
tileloom_compile_options(tileloom_deflate_bench)
target_include_directories(tileloom_deflate_bench PRIVATE ${PROJECT_SOURCE_DIR}/src/files)
find_package(ZLIB REQUIRED)
target_link_libraries(tileloom_deflate_bench PRIVATE
    tileloom::files PkgConfig::tileloom_libdeflate ZLIB::ZLIB benchmark::benchmark)

if(TILELOOM_HAS_GL)
    target_sources(tileloom_bench PRIVATE drawing_bench.cpp)
    target_include_directories(tileloom_bench PRIVATE ${PROJECT_SOURCE_DIR}/src/gpu)
    target_link_libraries(tileloom_bench PRIVATE tileloom::gpu)
endif()
