tileloom_module(render USES core map SOURCES
    brush.cpp
    canvas.cpp
    cpu_renderer.cpp
    draw_list.cpp
    visible_cells.cpp)
