#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include <tileloom/autotile/autotile.hpp>

namespace tileloom::detail {

/// Counts the cells that needed each tile that a sheet lacks.
class MissingCases {
public:
    /// `describe` is called only for a new case.
    template <typename Describe>
    void add(const TerrainPattern& pattern, Point cell, Describe describe) {
        MissingCase& missing = cases_[pattern];
        if (missing.cells == 0) missing = {pattern, describe(), 0, cell};
        count(missing, cell);
    }
    void add(const WangSet& set, std::uint8_t mask, Point cell);

    std::vector<MissingCase> list() const;

private:
    static void count(MissingCase& missing, Point cell);

    std::map<TerrainPattern, MissingCase> cases_;
};

}  // namespace tileloom::detail
