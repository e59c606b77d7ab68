tileloom_module(map USES core SOURCES
    chunk_store.cpp
    color_text.cpp
    copy.cpp
    map.cpp
    object_query.cpp
    placement.cpp
    projection.cpp
    properties.cpp
    shape.cpp
    tile_layer.cpp
    tileset.cpp)
