tileloom_module(rule_files USES core map dress wfc rules recipe files map_files
    HEADERS formats/plain_grid.hpp formats/recipe_file.hpp formats/rules_file.hpp
    SOURCES
    art.cpp
    check.cpp
    placeholder.cpp
    plain_grid.cpp
    rules_file.cpp
    blazin/adjacency.cpp
    blazin/definition.cpp
    blazin/fields.cpp
    blazin/socket.cpp
    blazin/tiles.cpp
    javascript/lexer.cpp
    javascript/parser.cpp
    mxgmn/tile_set.cpp
    yaml/recipe_file.cpp
    yaml/slips.cpp
    yaml/yaml_parser.cpp)
target_link_libraries(tileloom_rule_files PRIVATE tileloom::platform)
