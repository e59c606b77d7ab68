tileloom_module(core SOURCES
    diagnostic.cpp job.cpp numbers.cpp plane.cpp portable_math.cpp rects.cpp spelling.cpp
    text.cpp version.cpp)
target_compile_definitions(tileloom_core PRIVATE TILELOOM_VERSION="${PROJECT_VERSION}")
