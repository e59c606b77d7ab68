find_package(ZLIB REQUIRED)

tileloom_tests(image LINKS tileloom::formats PkgConfig::tileloom_libwebp ZLIB::ZLIB SOURCES
    aseprite_test.cpp
    decode_test.cpp
    png_writer_test.cpp)
