tileloom_tests(dress LINKS tileloom::formats SOURCES
    bit_plane_test.cpp
    tiled_edits_test.cpp
    tiled_files.cpp
    tiled_judge_test.cpp
    tiled_rules_test.cpp)
