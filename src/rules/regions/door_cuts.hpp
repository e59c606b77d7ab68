#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/rules/raster.hpp>

namespace tileloom::rules {

struct Doorway {
    Point cell;
    Side onward;  ///< Away from the start.
};

/// Right or down, if the cell is open on just two opposite sides.
std::optional<Side> passage_at(const Mask& over, Point cell);

/// Doorways that together part the start from the goal. None of them can be spared.
using DoorCut = std::vector<Doorway>;

/// Cuts of at most `most_doors` cells each, from the start to the goal, each wholly behind the one
/// before. They include every cut of one cell; between those, as many of two as fit; and so on.
///
/// A doorway is a cell of `allowed` and of `over` that is such a passage. The
/// start and the goal must be in `over` and not in `allowed`.
std::vector<DoorCut> find_door_cuts(const Mask& over, const Mask& allowed, Point start, Point goal,
                                    std::size_t most_doors, const Job& job);

}  // namespace tileloom::rules
