#pragma once

#include <cstdint>
#include <vector>

#include <tileloom/rules/filter.hpp>

namespace tileloom::rules {

Matcher everywhere();
Matcher nowhere();
Matcher within(Rect area);
/// The cell has all of `tags`.
Matcher has_tags(std::vector<Tag> tags);
/// The cell holds one of `values`.
Matcher labelled(Labels layer, std::vector<std::uint16_t> values);
/// The filter is above 0.
Matcher positive(Filter filter);

Matcher operator<(Filter a, Filter b);
Matcher operator<=(Filter a, Filter b);
Matcher operator>(Filter a, Filter b);
Matcher operator>=(Filter a, Filter b);
Matcher equal(Filter a, Filter b);

/// Where `a` decides, a fault in `b` is not reported.
Matcher operator&&(Matcher a, Matcher b);
Matcher operator||(Matcher a, Matcher b);
Matcher operator!(Matcher matcher);

struct PatternCell {
    Matcher matcher;
    Point offset;
};

/// Every cell matches at its offset, which turns with the place.
Matcher pattern(std::vector<PatternCell> cells);

/// `matcher` matches, unturned, in some cell whose centre is within `distance` of this cell's.
Matcher near_cells(Matcher matcher, double distance);
/// A matching marker touches the disc of that radius around the place.
Matcher near_marker(MarkerMatcher markers, double distance);
/// How many matching markers touch that disc.
Filter count_markers(MarkerMatcher markers, double distance);
/// A matching marker stands in the cell, whatever its radius.
Matcher under_marker(MarkerMatcher markers);
/// How many of the eight cells around match.
Filter count_neighbours(Matcher matcher);

/// The cells that lie whole multiples of `spacing` from `origin`. None if the size is empty.
Matcher on_lattice(Size spacing, Point origin = {});

/// Which cells may leave a region, judged by the ring of eight around them. Either is safe for
/// an agent that walks in four directions.
enum class LocalTest : std::uint8_t {
    /// The ring's region cells are one arc with no dead end: 49 of the 256 rings.
    single_arc,
    /// All the side neighbours are joined within the ring: 117 rings.
    exact,
};

/// The cell can leave `region` without splitting it. Cells off the board are not in the region.
/// It holds for one cell at a time: after a removal, its neighbours must be asked again.
Matcher removal_preserves_connectivity(Matcher region, LocalTest test = LocalTest::single_arc);

}  // namespace tileloom::rules
