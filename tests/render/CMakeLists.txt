tileloom_tests(render LINKS tileloom::formats tileloom::render SOURCES
    blending_test.cpp
    canvas_test.cpp
    cpu_renderer_test.cpp
    draw_list_test.cpp
    layer_node_test.cpp
    reference_pictures_test.cpp
    scene_test.cpp
    tiled_parity_test.cpp
    views_test.cpp)
