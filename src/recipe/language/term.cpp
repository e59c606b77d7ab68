#include "language/term.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <tileloom/core/numbers.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>

namespace tileloom::recipe {

Range Range::around(std::initializer_list<double> values) {
    constexpr Range widest;
    if (std::ranges::any_of(values, [](double value) { return std::isnan(value); })) return widest;
    return {std::clamp(std::min(values), widest.low, widest.high),
            std::clamp(std::max(values), widest.low, widest.high)};
}

Term Term::of_constant(double value) {
    Term term = of_number(value, {value, value}, value == std::floor(value));
    term.constant = value;
    return term;
}

Term Term::of_flag(bool value) {
    Term term = of_condition(value ? rules::everywhere() : rules::nowhere());
    term.constant = value ? 1 : 0;
    term.range = {*term.constant, *term.constant};
    return term;
}

Term Term::of_number(rules::Filter filter, Range range, bool is_whole) {
    return {
        .kind = Kind::number, .range = range, .is_whole = is_whole, .filter = std::move(filter)};
}

Term Term::of_condition(rules::Matcher matcher) {
    return {
        .kind = Kind::condition, .range = {0, 1}, .is_whole = true, .matcher = std::move(matcher)};
}

Term Term::of_markers(const rules::MarkerMatcher& markers) {
    Term term = of_condition(rules::under_marker(markers));
    term.kind = Kind::markers;
    term.markers = markers;
    term.varies = term.live = true;
    return term;
}

rules::Filter Term::as_filter() const {
    if (constant) return *constant;
    return kind == Kind::number || kind == Kind::faulty ? filter : rules::indicator(matcher);
}

rules::Attribute as_attribute(double value, bool is_flag, bool is_whole) {
    if (is_flag) return value != 0;
    if (is_whole && std::fabs(value) < 1e18) return static_cast<std::int64_t>(value);
    // A float's own digits end here; the rest would be noise in the output.
    std::array<char, 32> text{};
    const char* end =
        std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, 7)
            .ptr;
    read_decimal(text.data(), end, value);
    return value == 0 ? 0 : value;
}

}  // namespace tileloom::recipe
