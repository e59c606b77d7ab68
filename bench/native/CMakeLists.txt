find_package(benchmark REQUIRED)

add_executable(tileloom_bench autotile_bench.cpp collision_bench.cpp map_bench.cpp)
set_target_properties(tileloom_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
tileloom_compile_options(tileloom_bench)
target_link_libraries(tileloom_bench PRIVATE
    tileloom::autotile tileloom::collision benchmark::benchmark_main)
