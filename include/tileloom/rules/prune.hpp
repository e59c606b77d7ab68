#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

/// A region is removed if it fails any of these tests.
struct Prune {
    Tag tag;
    std::int32_t smaller_than = 0;   ///< In cells.
    std::optional<Matcher> without;  ///< Removes regions in which this matches no cell.
    /// Of the regions that pass the other tests, keeps only the largest, or the first of equals.
    bool keep_largest = false;
    /// Judges the regions of cells without the tag instead, and fills those that fail.
    bool holes = false;
};

/// Removes regions of a tag, and counts the cells that changed. With `smaller_than` alone it
/// reaches one cell less than that; the other tests need the whole board.
Stage prune_regions(std::string name, Prune settings);

}  // namespace tileloom::rules
