tileloom_module(rules USES core SOURCES
    # What rules work on, and the order of the work.
    board/access.cpp
    board/bands.cpp
    board/board.cpp
    board/marker.cpp
    board/stage.cpp

    # Filters and matchers.
    filters/cells.cpp
    filters/curve.cpp
    filters/filter.cpp
    filters/logic.cpp
    filters/maths.cpp
    filters/nearby_markers.cpp
    filters/nodes.cpp
    filters/noise.cpp
    filters/noise_lanes.cpp
    filters/ring.cpp
    filters/sources.cpp
    filters/spread.cpp
    filters/surface.cpp

    # Actions on cells and markers.
    actions/blocking.cpp
    actions/combine.cpp
    actions/edit.cpp
    actions/effects.cpp
    actions/placement.cpp
    actions/predicates.cpp
    actions/processing.cpp
    actions/transformers.cpp

    # Themes.
    themes/areas.cpp
    themes/leading.cpp
    themes/themes.cpp

    # Regions, and the steps that shape them.
    regions/automaton.cpp
    regions/distance.cpp
    regions/door_cuts.cpp
    regions/join.cpp
    regions/locks.cpp
    regions/pick.cpp
    regions/pools.cpp
    regions/prune.cpp
    regions/region_map.cpp
    regions/splits.cpp
    regions/step_counts.cpp
    regions/tunnel_search.cpp

    # Roads, rivers and scatter.
    routes/rivers.cpp
    routes/road_ground.cpp
    routes/road_links.cpp
    routes/road_necks.cpp
    routes/road_network.cpp
    routes/road_search.cpp
    routes/roads.cpp
    routes/scatter.cpp

    # Hand-made pieces.
    stamps/place_stamps.cpp
    stamps/stamp.cpp
    window/heading.cpp
    window/reach.cpp
    window/tier_output.cpp
    window/tiers.cpp
    window/window.cpp
)

if(NOT TILELOOM_SIMD)
    target_compile_definitions(tileloom_rules PUBLIC $<BUILD_INTERFACE:HWY_COMPILE_ONLY_SCALAR>)
endif()
set_source_files_properties(filters/noise_lanes.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Neither changes a result. They let loops with a square root or a comparison become vector code.
target_compile_options(tileloom_rules PRIVATE
    $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-math-errno -fno-trapping-math>)
