tileloom_tests(platform LINKS tileloom::core SOURCES from_chars_test.cpp)
