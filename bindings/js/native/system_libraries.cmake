# Emscripten comes without a libc++ for WebAssembly's exceptions, and would take minutes over it
# file by file. Here its sources are one unit, with its own flags. Left out are std::cout and
# std::pmr, which have static constructors, and what compiler_rt has already.
set(libcxx ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/src)
file(GLOB sources ${libcxx}/*.cpp ${libcxx}/filesystem/*.cpp ${libcxx}/ryu/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(iostream|memory_resource|int128_builtins)\\.cpp$")
add_library(libcxx STATIC ${sources})
set_target_properties(libcxx PROPERTIES CXX_STANDARD 23 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# Each of these declares its class in a way of its own.
set_source_files_properties(${libcxx}/condition_variable_destructor.cpp ${libcxx}/mutex_destructor.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(libcxx PRIVATE ${libcxx})
target_compile_options(libcxx PRIVATE -w -Oz -fno-inline-functions)
target_compile_definitions(libcxx PRIVATE LIBCXX_BUILDING_LIBCXXABI=1 _LIBCPP_BUILDING_LIBRARY
    _LIBCPP_DISABLE_VISIBILITY_ANNOTATIONS __WASM_EXCEPTIONS__)

# The rest is what Emscripten would link. Its libc comes ready only as libc-debug, which differs in
# no function that we call.
set(system_libraries libcxx -nodefaultlibs
    -lstandalonewasm -lstubs -lnoexit -lc-debug -lmalloc -lcompiler_rt -lc++abi -lunwind)
