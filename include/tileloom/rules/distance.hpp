#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/stage.hpp>

// Stages that fill a field with the distance to the nearest source, and count the cells that they
// reach. For the distance to markers, the sources are `under_marker(...)`.
namespace tileloom::rules {

struct WalkingDistance {
    Field field;
    Matcher from;  ///< These cells are 0, and need not match `over`.
    Matcher over;
    /// From 0 to `max_reach`. Without a limit, the stage needs the whole board and uses one thread.
    std::optional<std::int32_t> limit;
    /// What the other cells hold. By default it is one more than the limit, or 65535 without one.
    std::optional<float> unreached;
};

/// Measures in steps between cells that share a side.
Stage walking_distance(std::string name, WalkingDistance settings);

struct StraightDistance {
    Field field;
    Matcher from;
    std::int32_t limit = 16;         ///< From 0 to `max_reach`.
    std::optional<float> unreached;  ///< By default, one more than the limit.
};

/// Measures exactly between the centres of cells, ignoring obstacles.
Stage straight_distance(std::string name, StraightDistance settings);

}  // namespace tileloom::rules
