tileloom_module(render USES core map SOURCES
    brush.cpp
    canvas.cpp
    cell_rounding.cpp
    cpu_renderer.cpp
    draw_list.cpp
    sprites.cpp
    visible_cells.cpp

    scene/chunk_mesh.cpp
    scene/layer_node.cpp
    scene/map_nodes.cpp
    scene/map_view.cpp
    scene/mesh_list.cpp
    scene/overview.cpp
    scene/pass.cpp
    scene/saved_node.cpp
    scene/scene.cpp
    scene/sprite_mesh.cpp
    scene/still_scene.cpp
    scene/tile_painter.cpp)
