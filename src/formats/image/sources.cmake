pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
set(image_libraries PkgConfig::deflate PkgConfig::spng PkgConfig::stb)
set(image_sources
    image/aseprite.cpp
    image/aseprite_file.cpp
    image/decode.cpp
    image/deflate_join.cpp
    image/png_strip.cpp
    image/png_writer.cpp)
