#include "missing_cases.hpp"

#include <utility>

#include <tileloom/core/reading_order.hpp>

#include "patterns.hpp"

namespace tileloom::detail {

void MissingCases::add(const WangSet& set, std::uint8_t mask, Point cell) {
    add(pattern_of(set.kind(), mask), cell, [&] { return set.describe(mask); });
}

void MissingCases::count(MissingCase& missing, Point cell) {
    ++missing.cells;
    if (ReadingOrder()(cell, missing.first)) missing.first = cell;
}

std::vector<MissingCase> MissingCases::list() const {
    std::vector<MissingCase> all;
    all.reserve(cases_.size());
    for (const auto& [pattern, missing] : cases_) all.push_back(missing);
    return all;
}

}  // namespace tileloom::detail
