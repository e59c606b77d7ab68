tileloom_tests(c LINKS tileloom::c tileloom::formats tileloom::render SOURCES api_test.cpp)
