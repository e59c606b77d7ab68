find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)

add_executable(tileloom_cli
    arguments.cpp
    collision_json.cpp
    generating.cpp
    inspect.cpp
    interrupt.cpp
    invocation.cpp
    layer_commands.cpp
    main.cpp
    map_commands.cpp
    outputs.cpp
    picture.cpp
    recipe_commands.cpp
    rule_commands.cpp
    summary.cpp
    sweep.cpp
    terminal.cpp
    thread_pool.cpp)
set_target_properties(tileloom_cli PROPERTIES
    OUTPUT_NAME tileloom
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
tileloom_compile_options(tileloom_cli)
target_link_libraries(tileloom_cli PRIVATE
    tileloom::autotile tileloom::collision tileloom::formats tileloom::render
    CLI11::CLI11 fmt::fmt TBB::tbb)
# For the JSON printer and the names of files beside an output.
target_include_directories(tileloom_cli PRIVATE ${PROJECT_SOURCE_DIR}/src/formats)
# CLI11 is slow to optimise and runs once.
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
