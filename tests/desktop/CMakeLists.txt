add_executable(beside_window beside_window.cpp)
tileloom_compile_options(beside_window)
target_link_libraries(beside_window PRIVATE tileloom::gpu PkgConfig::desktop)

tileloom_tests(desktop LOADS_DRIVERS LINKS game_rules SOURCES
    game_test.cpp
    offscreen_test.cpp
    viewer_test.cpp)
add_dependencies(desktop_tests beside_window draw_with_sdl game tileloom_cli tileloom_viewer)
target_compile_definitions(desktop_tests PRIVATE
    TILELOOM_PROGRAM="$<TARGET_FILE:tileloom_cli>"
    TILELOOM_BESIDE_WINDOW="$<TARGET_FILE:beside_window>"
    TILELOOM_GAME="$<TARGET_FILE:game>"
    TILELOOM_SDL_SAMPLE="$<TARGET_FILE:draw_with_sdl>")
