#pragma once

#include <cstdint>
#include <optional>

#include <tileloom/recipe/tiling.hpp>

namespace tileloom {

/// An empty field leaves the choice to the model.
struct GenerateOptions {
    std::optional<Size> size;  ///< In cells; 32x32 without it.
    std::uint64_t seed = 0;
    std::optional<bool> wrap;
    std::optional<wfc::RoomHandling> rooms;
    wfc::Order order = wfc::Order::fewest_options;
    std::uint32_t effort = 1;  ///< See `wfc::SolveOptions`.
    wfc::Constraints constraints;
    /// A window on the endless map, in place of `size`. Nothing wraps, no rooms are looked for, and
    /// constraints count from the cell (0, 0) of the endless map.
    std::optional<Rect> region;
};

inline constexpr Size default_size{32, 32};

/// Solves the model, with its start cell, and handles its closed rooms.
/// It fails as `wfc::solve` and `wfc::handle_rooms` do.
///
/// With a region it fails as `wfc::EndlessSolver` does, and on all that needs a finite map.
Result<Tiling, wfc::SolveError> generate(const TileModel& model, const GenerateOptions& options,
                                         const Job& job = {});

}  // namespace tileloom
