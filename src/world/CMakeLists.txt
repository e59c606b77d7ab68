tileloom_module(world USES core map autotile SOURCES
    levels/load_ledger.cpp
    levels/resource_scope.cpp
    levels/spawner.cpp
    levels/world_layout.cpp
    levels/world_runtime.cpp
    streaming/entities.cpp
    streaming/interest.cpp
    streaming/journal.cpp
    streaming/requests.cpp
    streaming/residents.cpp
    streaming/sources.cpp
    streaming/streamer.cpp)
