tileloom_tests(world LINKS tileloom::world SOURCES
    levels/concurrent_loads_test.cpp
    levels/layout_test.cpp
    levels/resource_scope_test.cpp
    levels/runtime_test.cpp
    levels/spawner_test.cpp)
