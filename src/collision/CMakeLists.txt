tileloom_module(collision USES core map SOURCES
    chunk_grid.cpp
    clip.cpp
    context.cpp
    edge_field.cpp
    layer_reader.cpp
    objects.cpp
    outlines.cpp
    paths.cpp
    ray.cpp
    rectangles.cpp
    silhouette.cpp
    tile_parts.cpp
    tracker.cpp
    unite.cpp)
