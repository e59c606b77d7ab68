add_executable(dig dig/dig.cpp)
tileloom_compile_options(dig)
target_link_libraries(dig PRIVATE
    tileloom::autotile tileloom::collision tileloom::formats tileloom::render)

add_test(NAME Examples.DiggingChangesOneChunkAtATime
    COMMAND dig ${CMAKE_CURRENT_SOURCE_DIR}/dig/cave.tmx dug.png)
set_tests_properties(Examples.DiggingChangesOneChunkAtATime PROPERTIES
    PASS_REGULAR_EXPRESSION "column 26 changed 1 of 2 chunks" FAIL_REGULAR_EXPRESSION "error|Sanitizer")

enable_language(C)
add_executable(level_in_c c/level.c)
set_target_properties(level_in_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
target_compile_options(level_in_c PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-Wall -Wextra -Wpedantic -Werror>)
target_link_libraries(level_in_c PRIVATE tileloom::c)
add_test(NAME Examples.TheCSampleListsEntitiesAndSolids
    COMMAND level_in_c ${CMAKE_CURRENT_SOURCE_DIR}/dungeon/recipe.yaml 7 level.tmj)
set_tests_properties(Examples.TheCSampleListsEntitiesAndSolids PROPERTIES
    PASS_REGULAR_EXPRESSION "key at .*56x41 cells, [1-9][0-9]+ solids" FAIL_REGULAR_EXPRESSION "error|Sanitizer")

if(NOT TILELOOM_HAS_VIEWER)
    return()
endif()

add_executable(draw_with_sdl sdl/draw_with_sdl.cpp)
tileloom_compile_options(draw_with_sdl)
target_link_libraries(draw_with_sdl PRIVATE tileloom::formats tileloom::render PkgConfig::desktop)

find_package(box2d REQUIRED)
find_package(TBB REQUIRED)
add_library(game_rules STATIC game/game.cpp game/physics.cpp)
tileloom_compile_options(game_rules)
target_include_directories(game_rules INTERFACE .)
target_link_libraries(game_rules PUBLIC tileloom::formats tileloom::render box2d::box2d)

add_executable(game game/main.cpp)
set_target_properties(game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
tileloom_compile_options(game)
target_compile_definitions(game PRIVATE
    GAME_RECIPE="${CMAKE_CURRENT_SOURCE_DIR}/endless/recipe.yaml")
target_link_libraries(game PRIVATE game_rules tileloom::gpu PkgConfig::desktop TBB::tbb)
