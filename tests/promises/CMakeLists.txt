tileloom_tests(promises LINKS tileloom::formats SOURCES
    composed_steps_test.cpp
    locks_test.cpp
    marker_limit_test.cpp
    picks_test.cpp
    solid_tiles_test.cpp
    ways_test.cpp
)
