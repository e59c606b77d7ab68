#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

/// A hand-made piece of a level. Its cells and markers count from its top left corner, and a cell
/// that it does not mention stays as it is. Where it mentions one twice, the last entry counts.
struct Stamp {
    static constexpr std::int32_t max_side = 1024;

    struct TagCell {
        Point cell;
        Tag tag;
        bool value = true;

        friend bool operator==(const TagCell&, const TagCell&) = default;
    };

    struct LabelCell {
        Point cell;
        Labels layer;
        /// Labels with their shares, which add up to 1. One is drawn by the cell's world position.
        std::vector<std::pair<std::uint16_t, double>> choices;

        friend bool operator==(const LabelCell&, const LabelCell&) = default;
    };

    Size size;
    std::vector<TagCell> tags;
    std::vector<LabelCell> labels;
    std::vector<Marker> markers;

    /// The parts that printing the stamp writes.
    Access access() const;
    /// The same piece, a quarter turn clockwise. Labels only move, since their meaning is yours.
    Stamp turned() const;
    /// The same piece, with left and right swapped.
    Stamp mirrored() const;

    /// Writes the stamp's tags and labels. The stamp must lie wholly on the board. Threads may
    /// print together where their stamps do not overlap.
    void print_cells(Board& board, Point corner, std::uint64_t seed) const;
    /// Adds the stamp's markers, as one group.
    void print_markers(Board& board, Point corner, std::uint64_t seed) const;

    friend bool operator==(const Stamp&, const Stamp&) = default;
};

struct WeightedStamp {
    Stamp stamp;
    Filter weight = 1.0;  ///< Asked at the stamp's centre. Skipped where it is 0 or less.
};

struct StampSettings {
    /// At each place, one is drawn from those that fit there.
    std::vector<WeightedStamp> stamps;
    /// A stamp's middle cell, at half its size rounded down, goes on each of these markers.
    /// Without it, any cell will do, and `count` is needed.
    MarkerMatcher at;
    /// The most stamps to place. With a count, the stage needs the whole board.
    std::optional<std::uint32_t> count;
    Matcher where;  ///< Every cell of the footprint and its margin must match, and be on the board.
    std::int32_t margin = 0;   ///< No other stamp of this stage comes this near either.
    bool drop_unused = false;  ///< Removes the markers of `at` that got no stamp.
};

/// Places stamps, and counts them. Without a `count`, a stamp gives way to every overlapping stamp
/// of higher hashed priority, even one that gave way in turn, so that windows agree.
Stage place_stamps(std::string name, StampSettings settings);

}  // namespace tileloom::rules
