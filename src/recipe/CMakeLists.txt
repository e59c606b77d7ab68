tileloom_module(recipe USES core map autotile collision wfc rules SOURCES
    # Rule files, which are only a tile model.
    tiles/generate.cpp
    tiles/start_cell.cpp
    tiles/tiling.cpp
)
