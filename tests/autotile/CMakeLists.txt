tileloom_tests(autotile LINKS tileloom::autotile tileloom::formats SOURCES
    autotile_test.cpp
    brush_test.cpp
    corner_set_test.cpp
    dual_grid_test.cpp
    real_sets_test.cpp
    terrain_test.cpp)
