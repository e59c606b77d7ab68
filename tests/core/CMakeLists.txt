tileloom_tests(core LINKS tileloom::core SOURCES core_test.cpp numbers_test.cpp result_test.cpp)
