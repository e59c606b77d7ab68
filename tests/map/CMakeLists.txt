tileloom_tests(map LINKS tileloom::map SOURCES map_test.cpp tile_test.cpp)
