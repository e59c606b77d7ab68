tileloom_tests(gpu LOADS_DRIVERS LINKS tileloom::formats tileloom::gpu SOURCES
    back_ends_test.cpp)
target_compile_definitions(gpu_tests PRIVATE
    TILELOOM_HAS_GL=$<BOOL:${TILELOOM_HAS_GL}> TILELOOM_HAS_WEBGPU=$<BOOL:${TILELOOM_HAS_WEBGPU}>)
