tileloom_module(files USES core map
    HEADERS formats/files.hpp formats/images.hpp
    SOURCES
    disk/output_files.cpp
    disk/paths.cpp
    disk/read_file.cpp
    disk/references.cpp
    disk/seal.cpp
    disk/temporary_files.cpp
    image/aseprite.cpp
    image/aseprite_blend.cpp
    image/aseprite_file.cpp
    image/bmp_runs.cpp
    image/decode.cpp
    image/deflate_join.cpp
    image/digits.cpp
    image/png_strip.cpp
    image/png_writer.cpp
    image/webp.cpp
    json/bulk.cpp
    json/fields.cpp
    json/members.cpp
    json/parser.cpp
    json/printer.cpp
    json/properties.cpp
    json/value.cpp
    text/decoding.cpp
    text/escape.cpp
    text/regex.cpp
    text/source_text.cpp)
target_link_libraries(tileloom_files PRIVATE tileloom::platform)

find_path(TILELOOM_STB_HEADERS stb_image.h PATH_SUFFIXES stb)
if(TILELOOM_STB_HEADERS)
    target_include_directories(tileloom_files SYSTEM PRIVATE ${TILELOOM_STB_HEADERS})
elseif(tileloom_on_demand)
    tileloom_refuse_without(tileloom_files stb)
else()
    message(FATAL_ERROR "The package stb was not found")
endif()
# Most package managers have stb as headers alone.
set(stb_source ${CMAKE_CURRENT_BINARY_DIR}/stb_image.cpp)
file(CONFIGURE OUTPUT ${stb_source} CONTENT
    "#define STB_IMAGE_IMPLEMENTATION\n#define STBI_NO_STDIO\n#include <stb_image.h>\n")
target_sources(tileloom_files PRIVATE ${stb_source})
set_source_files_properties(${stb_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU,Clang>:-w;-fno-sanitize=undefined>")
