#pragma once

#include <vector>

#include "window/reach.hpp"

namespace tileloom::rules::windows {

/// Stages that need about the same margin around a window, and so share a board. A tier makes any
/// rectangle of its results from a larger rectangle of earlier tiers' results.
struct Tier {
    /// Consecutive stages with the same margin, which may run in parallel.
    struct Batch {
        std::int32_t margin = 0;
        std::vector<Stage> stages;
        std::vector<std::size_t> places;  ///< Each stage's index in the whole list.
    };

    struct Input {
        Part part;
        std::size_t tier = 0;  ///< The last tier that writes the part.
        std::int32_t margin = 0;
    };

    std::vector<Batch> batches;
    std::vector<Input> inputs;
    std::vector<Part> parts;    ///< Every part of the tier's board.
    std::vector<Part> results;  ///< The parts that later tiers read.
    std::int32_t margin = 0;    ///< How far the tier's board extends around the area asked for.
    std::size_t last_reader = 0;
};

/// Groups the stages into tiers, widest margin first. The last tier's board holds all that is
/// wanted. That board is never cached, so with `remembering` the last tier gets no stages.
std::vector<Tier> plan_tiers(std::span<const Stage> stages, const Reaches& reaches,
                             bool remembering);

}  // namespace tileloom::rules::windows
