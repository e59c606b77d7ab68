pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
set(image_libraries PkgConfig::spng PkgConfig::stb)
set(image_sources image/decode.cpp image/png_writer.cpp)
