include(system_libraries.cmake)

# Two modules with no JavaScript from Emscripten: src/runtime.ts is all that they need.
function(tileloom_webassembly name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
    set(target ${name}_wasm)
    add_executable(${target} ${arg_SOURCES} $<TARGET_OBJECTS:tileloom_platform>)
    tileloom_compile_options(${target})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name} SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(${target} PRIVATE ${arg_LINKS} ${system_libraries})
    # From -O2 on, the link needs a newer Binaryen than conda-forge pairs with this Emscripten.
    target_link_options(${target} PRIVATE -O1 --no-entry -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
        -sINITIAL_HEAP=1MB -sSTACK_SIZE=2MB -sSUPPORT_LONGJMP=0
        -sEXPORTED_FUNCTIONS=_malloc,_free LINKER:--stack-first,--strip-all,--compress-relocations)
    # A call whose signature differs from its function's is only a warning here, and a trap later.
    target_link_options(${target} PRIVATE LINKER:--fatal-warnings)
endfunction()

tileloom_webassembly(tileloom SOURCES frames.cpp host.cpp
    LINKS tileloom_c tileloom::formats tileloom::gpu)
target_include_directories(tileloom_wasm PRIVATE ../../c ${PROJECT_SOURCE_DIR}/src/gpu)
set(header ${PROJECT_SOURCE_DIR}/include/tileloom.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} functions REGEX "^TILELOOM_API")
list(JOIN functions " " functions)
string(REGEX MATCHALL "tileloom_[a-z_]+\\(" functions "${functions}")
list(TRANSFORM functions REPLACE "(.*)\\(" "LINKER:--export=\\1")
target_link_options(tileloom_wasm PRIVATE ${functions}
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)

# The solver alone has a size limit, so its parts are compiled again for size, as one program and
# with no unwinding. Only running out of memory throws there, and then the module is made anew.
# The linker drops whatever blazin.cpp does not reach.
set(small -w -Oz -flto -fignore-exceptions -fno-rtti -DFMT_USE_FLOAT=0 -DFMT_USE_INT128=0)

# Declares small_<module>, from the module's sources under the folders that follow.
function(tileloom_small module)
    set(target small_${module})
    set(root ${PROJECT_SOURCE_DIR}/src/${module})
    list(TRANSFORM ARGN REPLACE ".+" "${root}/\\0/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    add_library(${target} STATIC ${sources})
    tileloom_compile_options(${target})
    target_compile_options(${target} PRIVATE ${small})
    target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:tileloom_${module},COMPILE_DEFINITIONS>)
    target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:tileloom_${module},INCLUDE_DIRECTORIES>)
    target_link_libraries(${target} PRIVATE fmt::fmt)
endfunction()

tileloom_small(core .)
# blazin.cpp has JavaScript read the decimals.
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/core/numbers.cpp PROPERTIES HEADER_FILE_ONLY ON)
tileloom_small(wfc .)
tileloom_small(recipe tiles)
tileloom_small(files text)
tileloom_small(rule_files blazin javascript)

# The inner loops keep their speed, but are compiled for fewer numbers of tiles.
set(search ${PROJECT_SOURCE_DIR}/src/wfc/search)
set_source_files_properties(${search}/patch.cpp ${search}/patch_solver.cpp PROPERTIES
    COMPILE_OPTIONS "-O2;-DTILELOOM_FEWER_SOLVERS" SKIP_UNITY_BUILD_INCLUSION ON)

tileloom_webassembly(blazin SOURCES blazin.cpp ${TILELOOM_DEPENDENCY_SOURCES}/fmtlib/src/format.cc
    LINKS small_rule_files small_files small_recipe small_wfc small_core fmt::fmt)
set_target_properties(blazin_wasm PROPERTIES UNITY_BUILD OFF)
target_compile_options(blazin_wasm PRIVATE ${small})
target_include_directories(blazin_wasm PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src/rule_files)

find_program(TILELOOM_WASM_OPT wasm-opt REQUIRED)
set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int
    reference-types sign-ext simd)
list(TRANSFORM features PREPEND --enable-)
add_custom_command(TARGET blazin_wasm POST_BUILD
    COMMAND ${TILELOOM_WASM_OPT} ${features} -Oz $<TARGET_FILE:blazin_wasm> -o $<TARGET_FILE:blazin_wasm>)
