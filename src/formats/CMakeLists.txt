find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(pugixml REQUIRED)
find_package(simdjson REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
include(image/sources.cmake)
include(ldtk/sources.cmake)

tileloom_module(formats USES core map wfc recipe SOURCES
    blazin/adjacency.cpp
    blazin/definition.cpp
    blazin/fields.cpp
    blazin/socket.cpp
    blazin/tiles.cpp
    files/output_files.cpp
    files/paths.cpp
    files/read_file.cpp
    grid/map_grid.cpp
    grid/plain_grid.cpp
    ${image_sources}
    ${ldtk_sources}
    javascript/lexer.cpp
    javascript/parser.cpp
    json/fields.cpp
    json/parser.cpp
    json/printer.cpp
    json/properties.cpp
    json/value.cpp
    maps/document.cpp
    maps/loading.cpp
    maps/map_file.cpp
    maps/saving.cpp
    mxgmn/symmetry.cpp
    mxgmn/tile_set.cpp
    rules/art.cpp
    rules/check.cpp
    rules/placeholder.cpp
    rules/rules_file.cpp
    text/declared_encoding.cpp
    text/escape.cpp
    text/source_text.cpp
    text/spelling.cpp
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
    tiled/write/writing.cpp)
target_link_libraries(tileloom_formats PRIVATE
    fmt::fmt Iconv::Iconv pugixml::pugixml simdjson::simdjson ZLIB::ZLIB
    PkgConfig::libdeflate PkgConfig::zstd ${image_libraries})
