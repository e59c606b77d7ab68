# Finds what the optional parts need, and sets TILELOOM_HAS_GL, _WEBGPU and _VIEWER.
set(TILELOOM_GL AUTO CACHE STRING "Build the OpenGL ES 3 back end: ON, OFF or AUTO")
set(TILELOOM_WEBGPU AUTO CACHE STRING "Build the WebGPU back end: ON, OFF or AUTO")
set(TILELOOM_VIEWER AUTO CACHE STRING "Build the viewer and the SDL examples: ON, OFF or AUTO")
set(TILELOOM_WEBGPU_PREFIX ${PROJECT_SOURCE_DIR}/build/wgpu-native CACHE PATH
    "The folder that holds wgpu-native's include and lib")

# NEEDS names the variables that must have been found.
function(tileloom_settle_part name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "REMEDY" "NEEDS")
    set(wanted ${TILELOOM_${name}})
    foreach(needed IN LISTS arg_NEEDS)
        if(wanted AND NOT EXISTS "${${needed}}")
            if(NOT wanted STREQUAL "AUTO")
                message(FATAL_ERROR
                    "TILELOOM_${name} is on, but ${needed} was not found. ${arg_REMEDY}")
            endif()
            message(STATUS "Leaving out TILELOOM_${name}. ${arg_REMEDY}")
            set(wanted OFF)
        endif()
    endforeach()
    set(TILELOOM_HAS_${name} ${wanted} PARENT_SCOPE)
endfunction()

find_path(TILELOOM_GLES_HEADERS GLES3/gl3.h)
find_path(TILELOOM_EGL_HEADERS EGL/eglext.h)
tileloom_settle_part(GL NEEDS TILELOOM_GLES_HEADERS TILELOOM_EGL_HEADERS
    REMEDY "`scripts/install gl` installs what it needs.")

find_path(TILELOOM_WEBGPU_HEADERS wgpu.h HINTS ${TILELOOM_WEBGPU_PREFIX}/include
    PATH_SUFFIXES webgpu)
find_library(TILELOOM_WEBGPU_LIBRARY wgpu_native HINTS ${TILELOOM_WEBGPU_PREFIX}/lib)
tileloom_settle_part(WEBGPU NEEDS TILELOOM_WEBGPU_HEADERS TILELOOM_WEBGPU_LIBRARY
    REMEDY "`scripts/install webgpu` installs what it needs.")

if(NOT TILELOOM_BUILD_APPS AND NOT TILELOOM_BUILD_TESTS)
    return()
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(desktop QUIET IMPORTED_TARGET GLOBAL sdl2 glesv2)
pkg_check_modules(imgui QUIET IMPORTED_TARGET GLOBAL imgui)
find_path(TILELOOM_SDL_HEADERS SDL.h PATH_SUFFIXES SDL2)
find_path(TILELOOM_IMGUI_HEADERS backends/imgui_impl_sdl.h PATH_SUFFIXES imgui)
tileloom_settle_part(VIEWER NEEDS TILELOOM_GLES_HEADERS TILELOOM_SDL_HEADERS TILELOOM_IMGUI_HEADERS
    REMEDY "`scripts/install viewer` installs what it needs.")
