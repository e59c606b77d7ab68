tileloom_module(map USES core SOURCES map.cpp tile_layer.cpp tileset.cpp)
