#pragma once

#include <vector>

#include "window/reach.hpp"

namespace tileloom::rules::windows {

/// Stages that work about equally far around a window, and so share a board. A tier makes any
/// rectangle of its results from a larger one of earlier tiers' results.
struct Tier {
    /// Neighbouring stages with one focus, which may run side by side.
    struct Batch {
        std::int32_t margin = 0;
        std::vector<Stage> stages;
        std::vector<std::size_t> places;  ///< Of the stages, among all.
    };

    struct Input {
        Part part;
        std::size_t tier = 0;  ///< The last to write it.
        std::int32_t margin = 0;
    };

    std::vector<Batch> batches;
    std::vector<Input> inputs;
    std::vector<Part> parts;    ///< All that its board has.
    std::vector<Part> results;  ///< Those that later tiers take from it.
    std::int32_t margin = 0;    ///< Of its board.
    std::size_t last_reader = 0;
};

/// From the widest margin down. The last tier's board has all that is wanted. It is never
/// remembered, so when `remembering` it has no stages.
std::vector<Tier> plan_tiers(std::span<const Stage> stages, const Reaches& reaches,
                             bool remembering);

}  // namespace tileloom::rules::windows
