tileloom_module(recipe USES core map autotile collision world wfc rules SOURCES
    # Rule files, which are only a tile model.
    tiles/generate.cpp
    tiles/rules_hash.cpp
    tiles/start_cell.cpp
    tiles/tiling.cpp
    tiles/window.cpp

    # Types, names and expressions.
    language/arithmetic_functions.cpp
    language/call.cpp
    language/document.cpp
    language/expression.cpp
    language/functions.cpp
    language/palette.cpp
    language/piece_object.cpp
    language/scope.cpp
    language/shape.cpp
    language/spatial_functions.cpp
    language/syntax.cpp
    language/term.cpp
    language/type.cpp
    language/value.cpp
    language/whole_map_functions.cpp

    # From a document to a level.
    program/attempts.cpp
    program/compile.cpp
    program/endless_world.cpp
    program/entities.cpp
    program/includes.cpp
    program/inspect.cpp
    program/layers.cpp
    program/level_map.cpp
    program/map_frame.cpp
    program/outline.cpp
    program/recipe.cpp
    program/rules_hash.cpp
    program/reference.cpp
    program/requirement.cpp
    program/schema.cpp
    program/sketch.cpp
    program/sketch_link.cpp
    program/solver_tiles.cpp
    program/step_list.cpp
    program/step_runner.cpp
    program/tilesets.cpp

    # Holding later steps to the promises of earlier ones.
    promises/audit.cpp
    promises/claims.cpp
    promises/count_watch.cpp
    promises/door_graph.cpp
    promises/guard.cpp
    promises/lock_watch.cpp
    promises/lone_marker_watch.cpp
    promises/path_watch.cpp
    promises/plan.cpp
    promises/region_watch.cpp
    promises/solid_labels.cpp
    promises/solid_tile_watch.cpp

    # Steps on cells and tiles.
    steps/cell_steps.cpp
    steps/corner_tiles.cpp
    steps/step_kinds.cpp
    steps/terrain_ground.cpp
    steps/terrain_tiles.cpp
    steps/tile_steps.cpp

    # Steps on regions.
    steps/placing_steps.cpp
    steps/region_steps.cpp

    # Roads, rivers and scatter.
    steps/route_steps.cpp
    steps/scatter_steps.cpp

    # Markers and themes.
    steps/action_keys.cpp
    steps/marker_steps.cpp
    steps/rule_keys.cpp
    steps/theme_steps.cpp

    # Stamps and the solver.
    steps/map_piece.cpp
    steps/piece_layers.cpp
    steps/piece_objects.cpp
    steps/piece_promises.cpp
    steps/pieces.cpp
    steps/stamp_steps.cpp
    steps/wfc_arrangements.cpp
    steps/wfc_blocks.cpp
    steps/wfc_file.cpp
    steps/wfc_goals.cpp
    steps/wfc_patches.cpp
    steps/wfc_sketch.cpp
    steps/wfc_stage.cpp
    steps/wfc_steering.cpp
    steps/wfc_steps.cpp
    steps/wfc_tiles.cpp
)
