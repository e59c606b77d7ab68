tileloom_module(dress USES core map SOURCES
    auto_layers.cpp
    dress.cpp
    ldtk/canvas.cpp
    ldtk/chance.cpp
    ldtk/matcher.cpp
    ldtk/placer.cpp
    ldtk/plane_layout.cpp
    tiled/automapping.cpp
    tiled/binding.cpp
    tiled/blocks.cpp
    tiled/canvas.cpp
    tiled/chains.cpp
    tiled/committer.cpp
    tiled/footprint.cpp
    tiled/matcher.cpp
    tiled/objects.cpp
    tiled/options.cpp
    tiled/plan.cpp
    tiled/reach.cpp
    tiled/rule_map.cpp
    tiled/session.cpp
    tiled/sheet.cpp
    tiled/undressed.cpp)
target_include_directories(tileloom_dress SYSTEM PRIVATE ${TILELOOM_LIBNOISE_HEADERS})
