#pragma once

#include <string>
#include <vector>

#include <tileloom/rules/action.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/stage.hpp>

// Takes cells out of a region, such as the walkable ones, without ever splitting it, and without
// covering another marker that has a `Role`. A start or a door is never made solid itself.
namespace tileloom::rules {

struct Footprint {
    Tag region;
    /// Offsets from the marker's cell. Cells that are not in the region are skipped.
    std::vector<Point> cells{Point{}};
    bool turns = true;  ///< Whether the cells turn with the marker, by whole quarters.
    LocalTest test = LocalTest::single_arc;
};

/// Removes the footprint from its region cell by cell, and then runs `action`. If a cell would
/// split the region, or `action` declines, all cells are put back. Needs the whole board.
Action keeping_connected(Footprint footprint, Action action = {});

/// Removes the footprint of each matching marker from the region. Where that is not safe, removes
/// the marker instead, unless a lock needs it. Counts the markers that became solid. The stage
/// reaches 4 cells if the footprint is the marker's own cell, and otherwise needs the whole board.
Stage block_under_markers(std::string name, MarkerMatcher markers, Footprint footprint);

}  // namespace tileloom::rules
