tileloom_module(tools
    USES core map autotile collision dress world recipe learn render files map_files rule_files generator store merge
    SOURCES
    autotile.cpp
    collision_json.cpp
    dress.cpp
    fill.cpp
    import.cpp
    learn.cpp
    level_outputs.cpp
    map_input.cpp
    merge.cpp
    output_batch.cpp
    picture.cpp
    save_as.cpp
    save_level.cpp
    shared.cpp
    summary.cpp)
