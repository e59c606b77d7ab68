tileloom_tests(wfc LINKS tileloom::wfc SOURCES
    analysis_test.cpp
    blocks_test.cpp
    constraints_test.cpp
    determinism_test.cpp
    endless_test.cpp
    goals_test.cpp
    no_solution_test.cpp
    patterns_test.cpp
    rooms_test.cpp
    solve_test.cpp)
