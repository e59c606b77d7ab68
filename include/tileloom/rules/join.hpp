#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

struct Join {
    static constexpr std::int32_t max_width = 16;
    static constexpr double max_cost = 256;

    Tag tag;
    Matcher where;  ///< The cells that may be dug.
    /// A tunnel avoids gaps in `where` that are narrower than this, and is narrowed if it must
    /// pass one.
    std::int32_t width = 1;
    /// The cost of digging a cell, in sixteenths from 1/16 to `max_cost`. NaN counts as `max_cost`.
    /// Noise makes tunnels wander.
    Filter cost = 1.0;
    double turn_cost = 0;  ///< From 0 to `max_cost`. A few cells' worth gives straight corridors.
    /// The share of the remaining pairs of neighbouring regions to join too, cheapest first.
    double loops = 0;
    std::optional<Tag> dug;  ///< Set on the cells that are dug.
};

/// Digs the cheapest tunnels that make one region of a tag, and counts the cells dug. If a region
/// cannot be joined, it changes nothing and fails with `budget_exhausted`. Needs the whole board.
Stage join_regions(std::string name, Join settings);

}  // namespace tileloom::rules
