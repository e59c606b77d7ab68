tileloom_tests(streaming LINKS tileloom::formats SOURCES
    recipe_streaming_test.cpp)
