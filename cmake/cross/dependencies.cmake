# Compiles the dependencies from the sources that scripts/fetch-sources has unpacked, under the
# names that their packages give them. Their own builds would test the host, and make far more.
enable_language(C)

function(tileloom_dependency target folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "HEADERS;SOURCES;DEFINES;LINKS")
    string(MAKE_C_IDENTIFIER ${target} name)
    list(TRANSFORM arg_HEADERS PREPEND ${TILELOOM_DEPENDENCY_SOURCES}/${folder}/)
    list(TRANSFORM arg_SOURCES PREPEND ${TILELOOM_DEPENDENCY_SOURCES}/${folder}/)
    file(GLOB sources ${arg_SOURCES})
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
    add_library(${target} ALIAS ${name})
    target_include_directories(${name} SYSTEM PUBLIC ${arg_HEADERS})
    target_compile_definitions(${name} PUBLIC ${arg_DEFINES})
    target_compile_features(${name} PRIVATE cxx_std_17)
    target_compile_options(${name} PRIVATE -w)
    target_link_libraries(${name} PRIVATE ${arg_LINKS})
endfunction()

# With a fixed separator, fmt does not bring in the locales.
tileloom_dependency(fmt::fmt fmtlib HEADERS include SOURCES src/format.cc
    DEFINES "FMT_STATIC_THOUSANDS_SEPARATOR=0x2c" FMT_USE_LONG_DOUBLE=0)
tileloom_dependency(hwy::hwy highway HEADERS . SOURCES hwy/targets.cc hwy/per_target.cc
    DEFINES HWY_STATIC_DEFINE)
tileloom_dependency(pugixml::pugixml pugixml HEADERS src SOURCES src/pugixml.cpp
    DEFINES PUGIXML_NO_XPATH)
tileloom_dependency(simdjson::simdjson simdjson HEADERS include src SOURCES src/simdjson.cpp)
tileloom_dependency(yaml-cpp::yaml-cpp yaml-cpp HEADERS include SOURCES src/*.cpp
    DEFINES YAML_CPP_STATIC_DEFINE)
set_target_properties(yaml_cpp__yaml_cpp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
tileloom_dependency(SQLite::SQLite3 sqlite3 HEADERS . SOURCES sqlite3.c
    DEFINES SQLITE_OMIT_LOAD_EXTENSION $<$<BOOL:${EMSCRIPTEN}>:SQLITE_THREADSAFE=0>)
# Without the define, which zlib's own build sets, C and C++ disagree on the width of z_off_t.
tileloom_dependency(ZLIB::ZLIB zlib HEADERS . SOURCES adler32.c compress.c crc32.c deflate.c inf*.c trees.c zutil.c
    DEFINES Z_HAVE_UNISTD_H)
tileloom_dependency(PkgConfig::tileloom_libdeflate libdeflate HEADERS . SOURCES lib/*.c lib/x86/*.c)
tileloom_dependency(PkgConfig::tileloom_spng libspng HEADERS spng SOURCES spng/spng.c
    DEFINES SPNG_STATIC SPNG_DISABLE_OPT LINKS ZLIB::ZLIB)
tileloom_dependency(PkgConfig::tileloom_libzstd libzstd HEADERS lib
    SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c DEFINES ZSTD_DISABLE_ASM ZSTD_NO_INLINE)
tileloom_dependency(PkgConfig::tileloom_libwebp libwebp HEADERS src
    SOURCES src/dec/*.c src/dsp/*.c src/utils/*.c DEFINES WEBP_REDUCE_SIZE)
target_include_directories(PkgConfig__tileloom_libwebp PRIVATE ${TILELOOM_DEPENDENCY_SOURCES}/libwebp)
# Only the decoder is used, and an encoder for each instruction set would treble the build.
get_target_property(webp_sources PkgConfig__tileloom_libwebp SOURCES)
list(FILTER webp_sources EXCLUDE REGEX "/[a-z0-9_]*(enc|cost|ssim|writer|mips|msa)[a-z0-9_]*\\.c$")
set_target_properties(PkgConfig__tileloom_libwebp PROPERTIES SOURCES "${webp_sources}")

# PCRE2 ships these three under other names, for builds that do not run its own configuration.
set(pcre2 ${PROJECT_BINARY_DIR}/pcre2)
foreach(shipped config.h.generic pcre2.h.generic pcre2_chartables.c.dist)
    cmake_path(GET shipped STEM LAST_ONLY name)
    configure_file(${TILELOOM_DEPENDENCY_SOURCES}/pcre2/src/${shipped} ${pcre2}/${name} COPYONLY)
endforeach()
set(pcre2_sources auto_possess compile context error extuni find_bracket match match_data newline
    ord2utf pattern_info script_run string_utils study substring tables ucd valid_utf xclass)
list(TRANSFORM pcre2_sources REPLACE ".+" "src/pcre2_\\0.c")
tileloom_dependency(PkgConfig::tileloom_libpcre2-8 pcre2 HEADERS src SOURCES ${pcre2_sources}
    DEFINES PCRE2_STATIC)
target_sources(PkgConfig__tileloom_libpcre2_8 PRIVATE ${pcre2}/pcre2_chartables.c)
target_include_directories(PkgConfig__tileloom_libpcre2_8 SYSTEM PUBLIC ${pcre2})
target_compile_definitions(PkgConfig__tileloom_libpcre2_8 PRIVATE
    HAVE_CONFIG_H HAVE_MEMMOVE PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_UNICODE)

set(TILELOOM_STB_HEADERS ${TILELOOM_DEPENDENCY_SOURCES}/libstb)
set(TILELOOM_FAST_FLOAT_HEADERS ${TILELOOM_DEPENDENCY_SOURCES}/fast-float)
set(TILELOOM_LIBNOISE_HEADERS ${TILELOOM_DEPENDENCY_SOURCES}/noise)
set(TILELOOM_UTFCPP_HEADERS ${TILELOOM_DEPENDENCY_SOURCES}/utfcpp/utf8cpp)
