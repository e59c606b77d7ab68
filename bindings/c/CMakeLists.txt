set(sources call.cpp dressing.cpp entities.cpp errors.cpp inspect.cpp learning.cpp levels.cpp maps.cpp
    objects.cpp options.cpp painting.cpp projects.cpp reports.cpp rules.cpp saving.cpp tiles.cpp worlds.cpp)
if(EMSCRIPTEN)
    add_library(tileloom_c OBJECT ${sources})
else()
    add_library(tileloom_c SHARED ${tileloom_on_demand} ${sources})
endif()
add_library(tileloom::c ALIAS tileloom_c)
tileloom_compile_options(tileloom_c)
tileloom_precompile(tileloom_c)
set_target_properties(tileloom_c PROPERTIES
    OUTPUT_NAME tileloom EXPORT_NAME c DEFINE_SYMBOL TILELOOM_BUILDING_C
    VERSION ${PROJECT_VERSION} SOVERSION 1
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    INTERFACE_COMPILE_FEATURES "")
target_include_directories(tileloom_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(tileloom_c PRIVATE tileloom::tileloom)
target_compile_definitions(tileloom_c PRIVATE TILELOOM_HAS_FILES=$<NOT:$<BOOL:${EMSCRIPTEN}>>)

if(WIN32)
    # DllImport("tileloom") looks for this name.
    set_target_properties(tileloom_c PROPERTIES PREFIX "")
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Hidden visibility alone would still export instances of the standard library's templates.
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: tileloom_*; local: *; };\n")
    target_link_options(tileloom_c PRIVATE
        LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
endif()
