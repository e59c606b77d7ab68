#pragma once

#include <cstdint>
#include <string>

#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

struct Pools {
    Tag liquid;
    Matcher open;             ///< The cells that liquid can flow through.
    Matcher where;            ///< A row of a pool is filled only if this holds all along it.
    std::int32_t depth = 3;   ///< The most rows in a pool.
    std::int32_t width = 16;  ///< The most cells in one row of a pool.
};

/// For a side view: fills hollows with liquid, row by row from the bottom, as far as none would
/// run off. The edges of the board hold nothing in. It counts the cells that it filled.
Stage fill_pools(std::string name, Pools settings);

}  // namespace tileloom::rules
