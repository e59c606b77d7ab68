#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include <tileloom/autotile/autotile.hpp>
#include <tileloom/core/lists.hpp>
#include <tileloom/core/reading_order.hpp>
#include "patterns.hpp"

namespace tileloom::detail {

/// Counts the cells that needed each tile that a sheet lacks.
class MissingCases {
public:
    /// `describe` is called only for a new case.
    template <typename Describe>
    void add(const TerrainPattern& pattern, Point cell, Describe describe) {
        MissingCase& missing = cases_[pattern];
        if (missing.cells == 0) missing = {pattern, describe(), 0, cell};
        ++missing.cells;
        if (ReadingOrder()(cell, missing.first)) missing.first = cell;
    }

    void add(const WangSet& set, std::uint8_t mask, Point cell) {
        add(pattern_of(set.kind(), mask), cell, [&] { return set.describe(mask); });
    }

    std::vector<MissingCase> list() const {
        return mapped(cases_, [](const auto& entry) { return entry.second; });
    }

private:
    std::map<TerrainPattern, MissingCase> cases_;
};

}  // namespace tileloom::detail
