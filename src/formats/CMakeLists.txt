find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

tileloom_module(formats USES core map wfc recipe SOURCES
    blazin/adjacency.cpp
    blazin/definition.cpp
    blazin/fields.cpp
    blazin/socket.cpp
    blazin/tiles.cpp
    files/output_files.cpp
    files/read_file.cpp
    grid/plain_grid.cpp
    image/decode.cpp
    image/png_writer.cpp
    javascript/lexer.cpp
    javascript/parser.cpp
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
    fmt::fmt pugixml::pugixml PkgConfig::spng PkgConfig::stb)
