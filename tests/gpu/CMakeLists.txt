set(sources back_ends_test.cpp)
if(TILELOOM_HAS_GL)
    list(APPEND sources gl_host_test.cpp)
endif()
if(TILELOOM_HAS_WEBGPU)
    list(APPEND sources webgpu_host_test.cpp)
endif()
tileloom_tests(gpu LOADS_DRIVERS LINKS tileloom::formats tileloom::gpu tileloom::platform
    SOURCES ${sources})
target_include_directories(gpu_tests SYSTEM PRIVATE
    $<$<BOOL:${TILELOOM_HAS_WEBGPU}>:${TILELOOM_WEBGPU_HEADERS}>)
target_compile_definitions(gpu_tests PRIVATE TILELOOM_WEBGPU_LIBRARY="${TILELOOM_WEBGPU_LIBRARY}"
    TILELOOM_HAS_GL=$<BOOL:${TILELOOM_HAS_GL}> TILELOOM_HAS_WEBGPU=$<BOOL:${TILELOOM_HAS_WEBGPU}>)
