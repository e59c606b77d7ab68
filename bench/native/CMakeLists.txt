find_package(benchmark REQUIRED)

add_executable(tileloom_bench autotile_bench.cpp collision_bench.cpp map_bench.cpp
    regions_bench.cpp themes_bench.cpp)
set_target_properties(tileloom_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
tileloom_compile_options(tileloom_bench)
target_link_libraries(tileloom_bench PRIVATE
    tileloom::autotile tileloom::collision tileloom::rules benchmark::benchmark_main)

find_package(hwy 1.0 REQUIRED)
add_executable(tileloom_noise_bench noise_bench.cpp)
set_target_properties(tileloom_noise_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
tileloom_compile_options(tileloom_noise_bench)
target_link_libraries(tileloom_noise_bench PRIVATE tileloom::rules hwy::hwy benchmark::benchmark_main)

# Neither Debian nor conda-forge packages the baseline for noise.
set(TILELOOM_FASTNOISELITE_DIR "" CACHE PATH "A folder with FastNoiseLite.h, to measure it too")
if(TILELOOM_FASTNOISELITE_DIR)
    target_include_directories(tileloom_noise_bench SYSTEM PRIVATE ${TILELOOM_FASTNOISELITE_DIR})
    target_compile_definitions(tileloom_noise_bench PRIVATE TILELOOM_FASTNOISELITE)
endif()
