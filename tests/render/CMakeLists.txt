tileloom_tests(render LINKS tileloom::render SOURCES cpu_renderer_test.cpp)
