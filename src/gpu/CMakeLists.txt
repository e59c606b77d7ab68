set(sources back_ends.cpp extension.cpp steps.cpp)
set(shaders)
if(TILELOOM_HAS_GL)
    list(APPEND sources
        gl/egl_context.cpp gl/functions.cpp gl/offscreen.cpp gl/program.cpp gl/renderer.cpp)
    list(APPEND shaders gl/tiles.vert gl/tiles.frag)
endif()
if(TILELOOM_HAS_WEBGPU)
    list(APPEND sources webgpu/device.cpp webgpu/device_request.cpp
        webgpu/functions.cpp webgpu/offscreen.cpp webgpu/pipelines.cpp webgpu/renderer.cpp)
    list(APPEND shaders webgpu/tiles.wgsl)
endif()

# Each shader becomes a string in a header.
foreach(shader IN LISTS shaders)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader})
    file(READ ${shader} text)
    cmake_path(GET shader FILENAME file)
    string(MAKE_C_IDENTIFIER ${file} name)
    file(CONFIGURE OUTPUT shaders/${file}.hpp @ONLY CONTENT
        "#pragma once\ninline constexpr const char* @name@ = R\"shader(@text@)shader\";\n")
endforeach()

tileloom_module(gpu USES core map render SOURCES ${sources})
target_include_directories(tileloom_gpu SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}
    $<$<BOOL:${TILELOOM_HAS_WEBGPU}>:${TILELOOM_WEBGPU_HEADERS}>)
target_compile_definitions(tileloom_gpu PRIVATE
    TILELOOM_HAS_GL=$<BOOL:${TILELOOM_HAS_GL}>
    TILELOOM_HAS_WEBGPU=$<BOOL:${TILELOOM_HAS_WEBGPU}>
    TILELOOM_WEBGPU_LIBRARY="${TILELOOM_WEBGPU_LIBRARY}")
# The drivers are loaded only when they are asked for.
target_link_libraries(tileloom_gpu PRIVATE tileloom::platform)
