tileloom_module(rules USES core SOURCES
    # What rules work on, and the order of the work.
    board/access.cpp
    board/board.cpp
    board/marker.cpp
    board/stage.cpp

    # Filters and matchers.

    # Actions on cells and markers.

    # Themes.

    # Regions, and the steps that shape them.
    regions/region_map.cpp
    regions/regions.cpp
    regions/step_counts.cpp

    # Roads, rivers and scatter.
)
