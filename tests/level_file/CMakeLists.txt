find_package(nlohmann_json REQUIRED)

tileloom_tests(level_file LINKS tileloom::formats nlohmann_json::nlohmann_json SOURCES
    corpus_test.cpp
    ldtk_test.cpp
    tiled_test.cpp)
