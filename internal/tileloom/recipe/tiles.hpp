#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include <tileloom/recipe/generate.hpp>
#include <tileloom/wfc/local_solve.hpp>

namespace tileloom {

/// By tile: 1 if it can be walked on, and otherwise 0.
inline std::vector<std::uint8_t> floor_table(const TileModel& model) {
    std::vector<std::uint8_t> is_floor(model.rules.tile_count());
    for (const wfc::TileIndex tile : model.floor) is_floor[tile] = 1;
    return is_floor;
}

/// The properties of a kept room's entity, in the order of a plain grid.
inline std::array<std::pair<const char*, std::int64_t>, 5> measures_of(const wfc::Room& room) {
    return {{{"cells", room.cell_count},
             {"left", room.bounds.x},
             {"top", room.bounds.y},
             {"width", room.bounds.width},
             {"height", room.bounds.height}}};
}

/// The part of `generate` for a sound model and a map with no region. A program that calls only
/// this links no endless solver.
Result<Tiling, wfc::SolveError> generate_finite(wfc::SolveFunction solver, const TileModel& model,
                                                const GenerateOptions& options,
                                                const Job& job = {});

}  // namespace tileloom
