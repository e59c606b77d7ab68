tileloom_module(formats USES core map collision wfc rules recipe world SOURCES
    blazin/adjacency.cpp
    blazin/definition.cpp
    blazin/fields.cpp
    blazin/socket.cpp
    blazin/tiles.cpp
    files/companions.cpp
    files/output_files.cpp
    files/paths.cpp
    files/read_file.cpp
    files/seal.cpp
    files/temporary_files.cpp
    grid/grid_contents.cpp
    grid/map_grid.cpp
    grid/plain_grid.cpp
    image/aseprite.cpp
    image/aseprite_file.cpp
    image/decode.cpp
    image/deflate_join.cpp
    image/digits.cpp
    image/png_strip.cpp
    image/png_writer.cpp
    javascript/lexer.cpp
    javascript/parser.cpp
    json/bulk.cpp
    json/fields.cpp
    json/members.cpp
    json/parser.cpp
    json/printer.cpp
    json/properties.cpp
    json/value.cpp
    ldtk/blanks.cpp
    ldtk/derived.cpp
    ldtk/draft.cpp
    ldtk/entity_reader.cpp
    ldtk/entity_writer.cpp
    ldtk/field_writer.cpp
    ldtk/identities.cpp
    ldtk/instances.cpp
    ldtk/layer_reader.cpp
    ldtk/layer_writer.cpp
    ldtk/level_list.cpp
    ldtk/level_reader.cpp
    ldtk/level_writer.cpp
    ldtk/notes.cpp
    ldtk/packed_sheet.cpp
    ldtk/planes.cpp
    ldtk/project_reader.cpp
    ldtk/project_writer.cpp
    ldtk/reading.cpp
    ldtk/sheets.cpp
    ldtk/tile_writer.cpp
    ldtk/tileset_reader.cpp
    ldtk/upgrade.cpp
    maps/document.cpp
    maps/loading.cpp
    maps/layerless_copy.cpp
    maps/map_file.cpp
    maps/saving.cpp
    merge/bake_shards.cpp
    merge/frame.cpp
    merge/grid_shard.cpp
    merge/map_shard.cpp
    merge/merged_shards.cpp
    merge/shard.cpp
    merge/shard_set.cpp
    mxgmn/symmetry.cpp
    mxgmn/tile_set.cpp
    rules/art.cpp
    rules/check.cpp
    rules/generate_map.cpp
    rules/placeholder.cpp
    rules/rules_file.cpp
    store/baked.cpp
    store/blank_map.cpp
    store/database.cpp
    store/edition.cpp
    store/edits.cpp
    store/encoding.cpp
    store/journals.cpp
    store/schema.cpp
    store/world_file.cpp
    text/declared_encoding.cpp
    text/escape.cpp
    text/source_text.cpp
    text/utf8.cpp
    tiled/read/cells.cpp
    tiled/read/gids.cpp
    tiled/read/maps.cpp
    tiled/read/objects.cpp
    tiled/read/properties.cpp
    tiled/read/read_tiled.cpp
    tiled/read/reading.cpp
    tiled/read/tilesets.cpp
    tiled/read/worlds.cpp
    tiled/syntax/packing.cpp
    tiled/syntax/upgrade.cpp
    tiled/syntax/value_layers.cpp
    tiled/syntax/xml_parser.cpp
    tiled/syntax/xml_printer.cpp
    tiled/write/cells.cpp
    tiled/write/layers.cpp
    tiled/write/maps.cpp
    tiled/write/objects.cpp
    tiled/write/properties.cpp
    tiled/write/tileset_list.cpp
    tiled/write/tilesets.cpp
    tiled/write/worlds.cpp
    tiled/write/write_tiled.cpp
    tiled/write/writing.cpp
    worlds/ldtk_worlds.cpp
    worlds/level_file.cpp
    worlds/tiled_world.cpp
    worlds/touching.cpp
    yaml/recipe_file.cpp
    yaml/yaml_parser.cpp)
target_link_libraries(tileloom_formats PRIVATE tileloom::platform)

find_path(TILELOOM_STB_HEADERS stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(tileloom_formats SYSTEM PRIVATE ${TILELOOM_STB_HEADERS})
# Most package managers have stb as headers alone.
set(stb_source ${CMAKE_CURRENT_BINARY_DIR}/stb_image.cpp)
file(CONFIGURE OUTPUT ${stb_source} CONTENT
    "#define STB_IMAGE_IMPLEMENTATION\n#define STBI_NO_STDIO\n#include <stb_image.h>\n")
target_sources(tileloom_formats PRIVATE ${stb_source})
set_source_files_properties(${stb_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU,Clang>:-w;-fno-sanitize=undefined>")
