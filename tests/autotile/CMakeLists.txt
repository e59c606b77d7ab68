tileloom_tests(autotile LINKS tileloom::autotile SOURCES
    autotile_test.cpp
    brush_test.cpp
    dual_grid_test.cpp
    terrain_test.cpp)
