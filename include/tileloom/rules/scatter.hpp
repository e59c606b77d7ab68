#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

/// Lengths are in cells. Neither `spacing`, `clearance`, `grid` nor a marker's diameter may be
/// more than `max_length`.
struct Scatter {
    static constexpr std::int32_t max_length = 512;

    /// Each marker draws its own value, evenly.
    struct Range {
        double least = 0;
        double most = 0;
    };

    Marker marker;  ///< Copied to each place, with a new position, scale and radius.
    Matcher where;
    /// The chance that a place gets its marker once the spacing is settled, so half the density
    /// gives half as many. Cells where it is not above 0 take no part.
    Filter density = 1.0;

    double spacing = 0;  ///< The least distance between two centres.
    Range radius;        ///< Before scaling. The discs of the new markers never overlap.
    Range scale{1, 1};
    bool jitter = false;  ///< Anywhere within the cell, and not only at its centre.

    MarkerMatcher clear_of;  ///< Earlier markers whose discs the new ones must not touch.
    double clearance = 0;    ///< A further gap between the discs.

    /// The world is cut into squares of this side, and each offers one of its cells. It must be at
    /// least a quarter of the spacing. With 0 the squares are small enough to pack markers closely.
    std::int32_t grid = 0;
    /// A square offers the cell where this is highest. Without it, any cell is as likely.
    std::optional<Filter> best;
    /// From 1 to 8. Each round fills the last one's gaps, and adds twice the spacing to the reach.
    std::int32_t rounds = 3;
};

/// Adds markers that keep their distance, and counts them. Offers that are too close are settled
/// by a hash of their positions, so any window of the world can be made alone.
Stage scatter(std::string name, Scatter settings);

}  // namespace tileloom::rules
