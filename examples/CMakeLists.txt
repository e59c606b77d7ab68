add_executable(dig dig/dig.cpp)
tileloom_compile_options(dig)
target_link_libraries(dig PRIVATE
    tileloom::autotile tileloom::collision tileloom::formats tileloom::render)

add_test(NAME Examples.DiggingChangesOneChunkAtATime
    COMMAND dig ${CMAKE_CURRENT_SOURCE_DIR}/dig/cave.tmx dug.png)
set_tests_properties(Examples.DiggingChangesOneChunkAtATime PROPERTIES
    PASS_REGULAR_EXPRESSION "column 26 changed 1 of 2 chunks" FAIL_REGULAR_EXPRESSION "error|Sanitizer")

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
