tileloom_tests(rules LINKS tileloom::rules SOURCES
    # What rules work on, and the order of the work.
    board/board_test.cpp
    board/stage_test.cpp

    # Filters and matchers.
    filters/cells_test.cpp
    filters/kernels_test.cpp
    filters/matchers_test.cpp
    filters/maths_test.cpp
    filters/noise_test.cpp
    filters/ring_test.cpp

    # Actions on cells and markers.
    actions/action_test.cpp
    actions/blocking_test.cpp
    actions/placement_test.cpp
    actions/reach_test.cpp

    # Themes.
    themes/themes_test.cpp

    # Regions, and the steps that shape them.
    regions/automaton_test.cpp
    regions/distance_test.cpp
    regions/join_test.cpp
    regions/locks_test.cpp
    regions/pick_test.cpp
    regions/pools_test.cpp
    regions/prune_test.cpp
    regions/regions_test.cpp

    # Roads, rivers and scatter.
    routes/rivers_test.cpp
    routes/roads_test.cpp
    routes/scatter_test.cpp

    # Hand-made pieces.
    stamps/stamps_test.cpp
)

# Noise is tested on each instruction set.
find_package(hwy 1.0 REQUIRED)
target_link_libraries(rules_tests PRIVATE hwy::hwy)
