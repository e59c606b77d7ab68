tileloom_tests(map LINKS tileloom::map SOURCES 
    map_test.cpp
    object_test.cpp
    projection_test.cpp
    tile_layer_test.cpp
    tile_test.cpp
    tileset_test.cpp)
