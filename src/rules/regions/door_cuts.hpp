#pragma once

#include <optional>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/rules/raster.hpp>

namespace tileloom::rules {

struct Doorway {
    Point cell;
    Side onward;  ///< Away from the start.
};

/// The direction of the passage, right or down, if the cell is open on just two opposite sides.
std::optional<Side> passage_at(const Mask& over, Point cell);

/// A minimal set of doorways that parts the start from the goal.
using DoorCut = std::vector<Doorway>;

/// Finds cuts of at most `most_doors` cells, in order from the start to the goal, each wholly
/// behind the one before. The list has every cut of one cell; between those, as many cuts of two as
/// fit; and so on.
///
/// A doorway is a passage that lies in both `allowed` and `over`. The start and the goal must be in
/// `over` and not in `allowed`.
std::vector<DoorCut> find_door_cuts(const Mask& over, const Mask& allowed, Point start, Point goal,
                                    std::size_t most_doors, const Job& job);

}  // namespace tileloom::rules
