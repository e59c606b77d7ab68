tileloom_tests(dress LINKS tileloom::formats SOURCES
    bit_plane_test.cpp)
