tileloom_module(core SOURCES diagnostic.cpp plane.cpp text.cpp version.cpp)
target_compile_definitions(tileloom_core PRIVATE TILELOOM_VERSION="${PROJECT_VERSION}")
