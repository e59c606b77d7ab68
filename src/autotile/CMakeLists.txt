tileloom_module(autotile USES core map SOURCES
    apply_terrain.cpp
    autotile.cpp
    corner_fit.cpp
    corner_pass.cpp
    dual_grid.cpp
    join.cpp
    lattice.cpp
    patterns.cpp
    spread.cpp
    terrain.cpp
    terrain_brush.cpp
    terrain_sheet.cpp
    wang_pass.cpp
    wang_set.cpp)
