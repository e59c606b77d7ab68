tileloom_module(learn USES core map dress wfc recipe SOURCES
    cut_sheet.cpp
    draft.cpp
    edge_matching.cpp
    import.cpp
    layouts.cpp
    map_samples.cpp
    pair_rules.cpp
    pattern_rules.cpp
    picture_samples.cpp
    preview.cpp
    samples.cpp
    terrain_rules.cpp
    yaml_text.cpp)
