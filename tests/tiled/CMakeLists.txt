find_package(pugixml REQUIRED)

tileloom_tests(tiled LINKS tileloom::formats pugixml::pugixml SOURCES
    bad_input_test.cpp
    format_table_test.cpp
    project_test.cpp
    reading_test.cpp
    references_test.cpp
    round_trip_test.cpp
    saved_by_tiled_test.cpp
    writing_test.cpp)
