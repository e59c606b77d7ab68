find_package(nlohmann_json REQUIRED)

tileloom_tests(tools LINKS tileloom::tools nlohmann_json::nlohmann_json SOURCES
    auto_layers_test.cpp
    learning_test.cpp
    maps_test.cpp)
