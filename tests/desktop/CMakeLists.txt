tileloom_tests(desktop LOADS_DRIVERS LINKS game_rules SOURCES
    game_test.cpp
    viewer_test.cpp)
add_dependencies(desktop_tests draw_with_sdl game tileloom_cli tileloom_viewer)
target_compile_definitions(desktop_tests PRIVATE
    TILELOOM_PROGRAM="$<TARGET_FILE:tileloom_cli>"
    TILELOOM_GAME="$<TARGET_FILE:game>"
    TILELOOM_SDL_SAMPLE="$<TARGET_FILE:draw_with_sdl>")
