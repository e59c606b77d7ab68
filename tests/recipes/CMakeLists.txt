tileloom_tests(recipes LINKS tileloom::formats tileloom::render tileloom::tools SOURCES
    # The language.
    custom_step_test.cpp
    document_test.cpp
    expression_test.cpp
    level_test.cpp
    slips_test.cpp
    window_test.cpp

    # Terrains.
    terrain_test.cpp

    # Steps on regions.
    region_steps_test.cpp

    # Roads, rivers and scatter.
    route_steps_test.cpp

    # Markers and themes.
    marker_steps_test.cpp
    theme_steps_test.cpp

    # Stamps and the solver.
    stamp_look_test.cpp
    stamp_test.cpp
    wfc_goals_test.cpp
    wfc_test.cpp
    wfc_window_test.cpp

    # An artist's own rules.
    dress_test.cpp

    # The examples.
    caves_test.cpp
    determinism_test.cpp
    dungeon_test.cpp
    endless_test.cpp
    island_test.cpp
)
