find_package(fmt REQUIRED)
find_package(TBB REQUIRED)

add_executable(tileloom_viewer
    ../cli/thread_pool.cpp
    controls.cpp
    document.cpp
    live_art.cpp
    loader.cpp
    main.cpp
    overlays.cpp
    painter.cpp
    panels.cpp
    viewer.cpp
    window.cpp
    workspace.cpp)
set_target_properties(tileloom_viewer PROPERTIES
    OUTPUT_NAME tileloom-viewer
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
tileloom_compile_options(tileloom_viewer)
target_include_directories(tileloom_viewer PRIVATE ../cli)
target_link_libraries(tileloom_viewer PRIVATE
    tileloom::formats tileloom::gpu tileloom_options fmt::fmt TBB::tbb
    PkgConfig::imgui PkgConfig::desktop ${CMAKE_DL_LIBS})
