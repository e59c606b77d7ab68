#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

struct Rivers {
    MarkerMatcher springs;
    Tag tag;  ///< Cells that already have the tag are rivers to be joined.
    Filter height;
    Matcher to;  ///< A river ends beside such a cell.
    Matcher over;
    std::optional<Tag> mouth;  ///< Set on the cell of `to` that each river runs into.
    /// How far a river may stray from the steepest way, in cells, from 0 to 64.
    double meander = 4;
    std::int32_t width = 1;  ///< The greatest width, from 1 to 16.
    /// A river grows one cell wider for each so many cells upstream, its tributaries' included.
    std::int32_t widen_every = 40;
};

/// Runs a river downhill from each spring until it meets `to` or another river, and counts the
/// cells that became river. They meet side to side. A river leaves a hollow by the lowest pass, so
/// a spring stays dry only if `over` gives it no way at all. It needs the whole board.
Stage run_rivers(std::string name, Rivers settings);

}  // namespace tileloom::rules
