find_package(box2d REQUIRED)

tileloom_tests(collision LINKS tileloom::collision box2d::box2d SOURCES
    box2d_test.cpp
    chosen_layers_test.cpp
    geometry_test.cpp
    outlines_test.cpp
    ray_test.cpp
    tracker_test.cpp
    union_test.cpp
    weld_test.cpp)
