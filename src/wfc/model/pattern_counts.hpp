#pragma once

#include <cstdint>
#include <vector>

#include <tileloom/wfc/patterns.hpp>

#include "model/sequence_interner.hpp"

namespace tileloom::wfc {

struct Frequency {
    double in_the_open = 0;
    double on_the_ground = 0;
};

/// The distinct squares of some samples, and how often each occurs.
struct PatternCounts {
    explicit PatternCounts(std::int32_t side) : squares(Size{side, side}.area()) {}

    /// Returns false once there are more than `max_patterns` squares.
    bool add(std::span<const Symbol> square, Frequency frequency);

    SequenceInterner squares;
    std::vector<Frequency> frequencies;
};

/// Counts the samples' squares with their turns and mirror images, less the negative samples.
Result<PatternCounts> count_patterns(const PatternSettings& settings, const std::stop_token& stop);

/// Copies `area` out of `rows`, a grid of that width, into `run`.
void copy_part(std::span<const Symbol> rows, std::int32_t width, Rect area,
               std::vector<Symbol>& run);

}  // namespace tileloom::wfc
