#pragma once

#include <cstdint>
#include <string>

#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

struct Locks {
    static constexpr std::int32_t max_count = 32;
    static constexpr std::int32_t max_doors = 16;

    /// The start and the goal are the first markers that these match. Their cells, and those of
    /// earlier doors, count as `over`.
    MarkerMatcher start;
    MarkerMatcher goal;
    Matcher over;

    /// Copies of these get the tag "door" or "key", and the property `lock`: a whole number that
    /// rises in the order of play, from 1 or from after the locks that the board already has.
    /// A door's heading is the way through it, away from the start.
    Marker door{.type = "door"};
    Marker key{.type = "key"};
    Matcher door_where;
    Matcher key_where;

    std::int32_t count = 1;
    /// Where the last lock is wanted, as a share of the shortest route. The other locks are wanted
    /// at even steps before it.
    double at = 0.7;
    std::int32_t doors = 4;  ///< The most doors that may share one lock.
};

/// Places locks that every way from the start to the goal must pass, one after another, for an
/// agent that walks in four directions. Counts doors and keys, and needs the whole board.
///
/// A door's cell is a passage: walls on two opposite sides, and open on the other two. The stage
/// prefers the fewest doors, and then the doors nearest to where they are wanted. It spends one
/// more door if a key could otherwise lie only on the shortest route or in a passage. Each key lies
/// behind the previous lock, in a room or a dead end if possible, and far from the route and the
/// doors. The locks of earlier stages stay solvable. The start, the goal, doors and keys get their
/// `Role`.
///
/// If there are no such places, it adds nothing and fails with `budget_exhausted`.
Stage place_locks(std::string name, Locks settings);

}  // namespace tileloom::rules
