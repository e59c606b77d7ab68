find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(simdjson REQUIRED)
find_package(PkgConfig REQUIRED)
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
    grid/plain_grid.cpp
    ${image_sources}
    ${ldtk_sources}
    javascript/lexer.cpp
    javascript/parser.cpp
    json/fields.cpp
    json/parser.cpp
    json/printer.cpp
    json/value.cpp
    maps/loading.cpp
    maps/saving.cpp
    mxgmn/symmetry.cpp
    mxgmn/tile_set.cpp
    rules/art.cpp
    rules/check.cpp
    rules/placeholder.cpp
    rules/rules_file.cpp
    text/escape.cpp
    text/source_text.cpp
    text/spelling.cpp
    text/utf8.cpp
    tiled/tiled_writing.cpp
    tiled/tmj_writer.cpp
    tiled/tmx_writer.cpp)
target_link_libraries(tileloom_formats PRIVATE
    fmt::fmt pugixml::pugixml simdjson::simdjson ${image_libraries})
