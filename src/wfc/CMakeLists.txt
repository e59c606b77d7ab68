tileloom_module(wfc USES core SOURCES
    analysis.cpp
    background.cpp
    block_layout.cpp
    blocks.cpp
    cell_limits.cpp
    census.cpp
    chunk_maker.cpp
    dead_ends.cpp
    endless.cpp
    failure_report.cpp
    map_editor.cpp
    mending.cpp
    patch.cpp
    patch_solver.cpp
    patterns.cpp
    piece_cache.cpp
    piece_solver.cpp
    pooled_domains.cpp
    problem.cpp
    props.cpp
    room_editor.cpp
    room_finder.cpp
    rooms.cpp
    rule_set.cpp
    solve.cpp
    steering.cpp
    strategy.cpp
    walk_survey.cpp)

# The inner loop counts bits. Every x86-64 processor since 2008 has the instruction for it,
# but compilers do not assume so.
if(TILELOOM_SIMD AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$"
   AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(tileloom_wfc PRIVATE -mpopcnt)
endif()
# Alone, so that the inner loops do not share the compiler's budget for inlining.
set_source_files_properties(patch_solver.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
