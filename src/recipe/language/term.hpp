#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include <tileloom/rules/filter.hpp>

namespace tileloom::recipe {

/// The values that a number can take, as far as can be told without generating.
struct Range {
    double low = -std::numeric_limits<float>::max();
    double high = std::numeric_limits<float>::max();

    bool holds(double value) const { return low <= value && value <= high; }
};

/// A compiled expression.
struct Term {
    enum class Kind : std::uint8_t { faulty, number, condition, markers };

    Kind kind = Kind::faulty;
    std::optional<double> constant;  ///< If it is the same in every cell. A condition's is 0 or 1.
    Range range;
    bool is_whole = false;
    std::size_t size = 1;  ///< In nodes, with those of the formulas that it names.
    rules::Filter filter;
    rules::Matcher matcher;
    rules::MarkerMatcher markers;
};

}  // namespace tileloom::recipe
