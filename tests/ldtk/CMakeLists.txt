find_package(nlohmann_json REQUIRED)

tileloom_tests(ldtk LINKS tileloom::formats tileloom::render nlohmann_json::nlohmann_json SOURCES
    bad_input_test.cpp
    corpus_test.cpp
    dressing_test.cpp
    editor.cpp
    editor_checks.cpp
    editor_saving.cpp
    files_test.cpp
    large_test.cpp
    project.cpp
    put_level_test.cpp
    reading_test.cpp
    round_trip_test.cpp
    rules_test.cpp
    tidying_test.cpp
    writing_test.cpp)
