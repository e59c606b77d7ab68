find_package(SQLite3 REQUIRED)

tileloom_tests(store LINKS tileloom::formats SQLite::SQLite3 SOURCES
    baking_test.cpp
    crash_test.cpp
    damage_test.cpp
    migration_test.cpp
    renumbering_test.cpp
    saves_test.cpp)
