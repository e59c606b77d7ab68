tileloom_module(world USES core map SOURCES
    levels/load_ledger.cpp
    levels/resource_scope.cpp
    levels/spawn_set.cpp
    levels/spawner.cpp
    levels/world_layout.cpp
    levels/world_runtime.cpp)
