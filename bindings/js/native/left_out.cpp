// A BlazinWFC definition cannot ask for regions, counts or walks, which the linker does not know.
// These take their place in the small module.
#include "recipe/tiles/window.hpp"
#include "wfc/mending/mending.hpp"

namespace tileloom {

Result<Tiling, wfc::SolveError> generate_window(const TileModel& /*model*/,
                                                const GenerateOptions& /*options*/,
                                                const Job& /*job*/) {
    __builtin_trap();
}

Result<void, wfc::SolveError> wfc::meet_counts_and_walks(const Problem& /*problem*/,
                                                         const Constraints& constraints,
                                                         TileGrid& /*tiles*/) {
    if (!constraints.counts.empty() || !constraints.walks.empty()) __builtin_trap();
    return {};
}

}  // namespace tileloom
