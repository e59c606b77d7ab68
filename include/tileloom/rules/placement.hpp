#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/rules/actions.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/stage.hpp>

// Stages that run actions: on cells, and on markers. Each counts the times that a rule fired.
namespace tileloom::rules {

/// Which of the four quarter turns a rule is tried in, starting with none.
enum class Rotations : std::uint8_t { none, until_one_fires, every };

/// A rule fires where it matches, wins its roll, and its action does not decline.
struct PlacementRule {
    Matcher where;
    Action action;
    Filter probability = 1.0;  ///< Rolled for each turn that matches.
    /// A recipe's rules turn only if they say `rotate`.
    Rotations rotations = Rotations::until_one_fires;
};

struct PlacementRules {
    std::vector<PlacementRule> rules;  ///< Every one is tried at every place.
    bool shuffle_rules = false;        ///< Each place tries them in its own order.
    /// Cuts each cell into this many squares along a side, from 1 to 16.
    std::int32_t resolution = 1;
    /// The places within each square, from 0 up to 1. A cell may have 256 in all.
    std::vector<Vec2> positions{{0.5, 0.5}};
    /// Rules see what earlier firings did. Otherwise they see the board as it was before the stage,
    /// unless an action needs the whole board.
    bool live = true;
    /// Stops after this many firings at random places, or sooner if no unused place matches.
    std::optional<std::uint64_t> times;
};

/// The stage needs the whole board if it has `times`, an action that needs the whole board, or live
/// rules that could see each other's work in other cells. It then visits places in a shuffled order
/// on one thread. Otherwise it uses all threads, and makes its changes in reading order.
Stage place_by_rules(const std::string& name, PlacementRules settings);

/// Adds those of `markers` that stand on the board.
Stage add_markers(std::string name, std::vector<Marker> markers);

struct ProcessingRule {
    MarkerMatcher markers = any_marker();
    MarkerTest where;
    /// Run in order on a copy of the marker. The rule does not fire if one declines.
    std::vector<Action> transformers;
    Action action;        ///< Run on that copy.
    bool consume = true;  ///< Once it has fired, later rules are not tried on the marker.
};

/// Tries the rules in order on each marker that was there before the stage. The rules see the board
/// as it was then, unless one of them needs the whole board.
Stage process_markers(std::string name, std::vector<ProcessingRule> rules);

/// One stage that runs `stages` in order, and adds up their counts.
Stage chain_stages(std::string name, std::vector<Stage> stages);

// Takes cells out of a region, such as the walkable ones, without ever splitting it, and without
// covering another marker that has a `Role`. A start or a door is never made solid itself.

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
