tileloom_tests(world LINKS tileloom::world tileloom::collision SOURCES
    levels/concurrent_loads_test.cpp
    levels/layout_test.cpp
    levels/resource_scope_test.cpp
    levels/runtime_test.cpp
    levels/spawner_test.cpp
    streaming/edits_test.cpp
    streaming/entities_test.cpp
    streaming/followers_test.cpp
    streaming/interest_test.cpp
    streaming/requests_test.cpp
    streaming/sources_test.cpp)
