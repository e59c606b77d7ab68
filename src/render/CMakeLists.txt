tileloom_module(render USES core map SOURCES cpu_renderer.cpp draw_list.cpp)
