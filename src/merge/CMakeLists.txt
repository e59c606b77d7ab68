tileloom_module(merge USES core map collision world rules files map_files store
    HEADERS formats/merge.hpp
    SOURCES
    bake_shards.cpp
    grid_shard.cpp
    map_shard.cpp
    merged_shards.cpp
    shard.cpp
    shard_set.cpp)
target_link_libraries(tileloom_merge PRIVATE tileloom::platform)
