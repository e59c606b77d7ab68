#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>

#include <tileloom/rules/filter.hpp>

namespace tileloom::recipe {

/// The values that a number can take, as far as can be told without generating.
struct Range {
    double low = -std::numeric_limits<float>::max();
    double high = std::numeric_limits<float>::max();

    /// The smallest around them all, within what a filter can hold.
    static Range around(std::initializer_list<double> values);

    Range with(Range other) const { return around({low, high, other.low, other.high}); }
    bool holds(double value) const { return low <= value && value <= high; }
    bool is_bounded() const { return low > Range{}.low && high < Range{}.high; }
};

/// A compiled expression.
struct Term {
    enum class Kind : std::uint8_t { faulty, number, condition, markers };

    Kind kind = Kind::faulty;
    std::optional<double> constant;  ///< If it is the same in every cell. A condition's is 0 or 1.
    Range range;
    bool is_whole = false;
    bool varies = false;   ///< From cell to cell.
    bool live = false;     ///< It reads what steps write, so it must be evaluated where it is used.
    std::size_t size = 1;  ///< In nodes, with those of the formulas that it names.
    rules::Filter filter;
    rules::Matcher matcher;
    rules::MarkerMatcher markers;  ///< A term of this kind is a condition too: one is in the cell.

    static Term of_constant(double value);
    static Term of_flag(bool value);
    static Term of_number(rules::Filter filter, Range range, bool is_whole = false);
    static Term of_condition(rules::Matcher matcher);
    static Term of_markers(const rules::MarkerMatcher& markers);

    /// A condition counts as 0 or 1.
    rules::Filter as_filter() const;
};

/// The value of a term in some cell, as a property.
rules::Attribute as_attribute(double value, bool is_flag, bool is_whole);

}  // namespace tileloom::recipe
