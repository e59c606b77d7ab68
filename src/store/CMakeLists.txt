tileloom_module(store USES core map world files map_files
    HEADERS formats/world_file.hpp
    SOURCES
    baked.cpp
    blank_map.cpp
    catalog.cpp
    database.cpp
    edition.cpp
    edits.cpp
    encoding.cpp
    journals.cpp
    matching.cpp
    schema.cpp
    translation.cpp
    warnings.cpp
    world_file.cpp)
