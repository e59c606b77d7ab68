tileloom_tests(formats LINKS tileloom::tileloom SOURCES
    art_test.cpp
    blazin_syntax_test.cpp
    blazin_test.cpp
    check_test.cpp
    encodings_test.cpp
    files_test.cpp
    front_door_test.cpp
    mxgmn_test.cpp
    random_maps_test.cpp
    real_sets_test.cpp)
