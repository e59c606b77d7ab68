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
    /// Offsets from the marker's cell. Those that are not in the region are passed over.
    std::vector<Point> cells{Point{}};
    bool turns = true;  ///< With the marker, by whole quarters.
    LocalTest test = LocalTest::single_arc;
};

/// Takes the cells out one by one, testing each against what is left, and then runs `action`.
/// If a cell cannot go, or the action declines, all are put back. It needs the whole board.
Action keeping_connected(Footprint footprint, Action action = {});

/// Takes out the footprint of each matching marker, and removes the markers for which that is not
/// safe, other than those that a lock needs. Counts those that became solid. It reaches 4 cells if
/// the footprint is the marker's own cell, and otherwise needs the whole board.
Stage block_under_markers(std::string name, MarkerMatcher markers, Footprint footprint);

}  // namespace tileloom::rules
