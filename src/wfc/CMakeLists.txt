tileloom_module(wfc USES core SOURCES
    # Checks a request, and chooses how to solve it.
    cell_limits.cpp
    failure_report.cpp
    problem.cpp
    solve.cpp
    strategy.cpp

    # Which tiles may touch: given, or derived from props and samples.
    model/analysis.cpp
    model/dead_ends.cpp
    model/pattern_counts.cpp
    model/patterns.cpp
    model/props.cpp
    model/rule_set.cpp

    # One search over a set of cells.
    search/patch.cpp
    search/patch_solver.cpp
    search/pooled_domains.cpp

    # Large maps, block by block.
    blocks/background.cpp
    blocks/block_layout.cpp
    blocks/blocks.cpp

    # The endless plane.
    endless/chunk_maker.cpp
    endless/endless.cpp

    # Edits that meet counts and walks.
    mending/connectivity.cpp
    mending/map_editor.cpp
    mending/mending.cpp

    # Fills or opens closed rooms.
    rooms/room_editor.cpp
    rooms/room_finder.cpp
    rooms/rooms.cpp
)

# The inner loop counts bits. Every x86-64 processor since 2008 has the instruction for it,
# but compilers do not assume so.
if(TILELOOM_SIMD AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$"
   AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(tileloom_wfc PRIVATE -mpopcnt)
endif()
# Alone, so that the inner loops do not share the compiler's budget for inlining.
set_source_files_properties(search/patch_solver.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
