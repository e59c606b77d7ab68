find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

tileloom_tests(cli LINKS tileloom::formats fmt::fmt nlohmann_json::nlohmann_json SOURCES
    commands_test.cpp
    companions_test.cpp
    derived_layers_test.cpp
    dress_test.cpp
    interrupt_test.cpp
    into_project_test.cpp
    learning_test.cpp
    map_commands_test.cpp
    merge_test.cpp
    outputs_test.cpp
    recipe_commands_test.cpp
    region_test.cpp
    safety_test.cpp
    starter_test.cpp)
add_dependencies(cli_tests tileloom_cli)
target_compile_definitions(cli_tests PRIVATE TILELOOM_PROGRAM="$<TARGET_FILE:tileloom_cli>")

set(packages ${PROJECT_SOURCE_DIR}/tests/packages)
add_test(NAME Program.MakesTheMapsThatEveryPackageMust
    COMMAND ${packages}/check-maps ${packages}/with-program $<TARGET_FILE:tileloom_cli>)
