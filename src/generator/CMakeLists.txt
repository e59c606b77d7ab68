tileloom_module(generator USES core map dress wfc rules world recipe render files rule_files
    HEADERS formats/generate_map.hpp
    SOURCES
    fault_picture.cpp
    inspect.cpp
    recipe_engine.cpp
    rule_file_engine.cpp
    rule_file_level.cpp
    rule_file_parameters.cpp
    rules.cpp
    sweep.cpp
    tile_faults.cpp)
