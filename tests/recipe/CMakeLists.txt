tileloom_tests(recipe LINKS tileloom::recipe SOURCES generate_test.cpp window_test.cpp)
