#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

/// A region stays only if it passes every test that is given.
struct Prune {
    Tag tag;
    std::int32_t min_cells = 0;
    std::optional<Matcher> holding;  ///< It matches in some cell of the region.
    /// Of those that pass the other tests. Among equals, the first in reading order.
    bool only_largest = false;
    /// Judges the regions of cells without the tag instead, and fills those that fail.
    bool holes = false;
};

/// Removes regions of a tag, and counts the cells that changed. With `min_cells` alone it reaches
/// one cell less than that; the other tests need the whole board.
Stage prune_regions(std::string name, Prune settings);

}  // namespace tileloom::rules
