tileloom_module(recipe USES core map autotile dress collision world wfc rules SOURCES
    # Rule files, which are only a tile model.
    tiles/generate.cpp
    tiles/rules_hash.cpp
    tiles/tiling.cpp

    # Types, names and expressions.
    language/arithmetic_functions.cpp
    language/call.cpp
    language/document.cpp
    language/dressing.cpp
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
    program/planes.cpp
    program/recipe.cpp
    program/rules_hash.cpp
    program/reference.cpp
    program/requirement.cpp
    program/schema.cpp
    program/sketch.cpp
    program/sketch_art.cpp
    program/sketch_link.cpp
    program/solver_tiles.cpp
    program/step_list.cpp
    program/tilesets.cpp

    # Holding later steps to the promises of earlier ones.
    promises/claims.cpp
    promises/count_watch.cpp
    promises/lock_watch.cpp
    promises/lone_marker_watch.cpp
    promises/path_watch.cpp
    promises/plan.cpp
    promises/region_watch.cpp
    promises/solid_labels.cpp
    promises/solid_tile_watch.cpp

    # Steps on cells and regions; roads, rivers and scatter.
    steps/cell_steps.cpp
    steps/placing_steps.cpp
    steps/region_steps.cpp
    steps/route_steps.cpp
    steps/scatter_steps.cpp
    steps/custom_steps.cpp
    steps/step_kinds.cpp

    # Steps that lay tiles and terrains.
    steps/tiles/corner_tiles.cpp
    steps/tiles/terrain_ground.cpp
    steps/tiles/terrain_tiles.cpp
    steps/tiles/tile_steps.cpp

    # An artist's own rules.
    steps/dress/automap_stage.cpp
    steps/dress/dress_steps.cpp

    # Markers and themes.
    steps/markers/action_keys.cpp
    steps/markers/marker_steps.cpp
    steps/markers/rule_keys.cpp
    steps/markers/theme_steps.cpp

    # Hand-made pieces.
    steps/stamps/map_piece.cpp
    steps/stamps/piece_layers.cpp
    steps/stamps/piece_objects.cpp
    steps/stamps/pieces.cpp
    steps/stamps/stamp_steps.cpp

    # The solver as a step.
    steps/wfc/arrangements.cpp
    steps/wfc/blocks.cpp
    steps/wfc/file.cpp
    steps/wfc/goals.cpp
    steps/wfc/patches.cpp
    steps/wfc/sketch.cpp
    steps/wfc/stage.cpp
    steps/wfc/steering.cpp
    steps/wfc/tiles.cpp
    steps/wfc/wfc_steps.cpp
)
