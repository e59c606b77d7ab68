tileloom_tests(learn LINKS tileloom::formats tileloom::learn SOURCES
    derived_layers_test.cpp
    import_test.cpp
    samples_test.cpp
    sheets_test.cpp
    sketch_test.cpp)
