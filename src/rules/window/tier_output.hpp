#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include <tileloom/rules/board.hpp>

namespace tileloom::rules::windows {

/// A tier's results in one rectangle. Pieces may overlap, and then agree.
using TierOutput = std::shared_ptr<const Board>;

/// Markers and entities go with their cells. Both boards must hold `area`.
void copy_part(const Board& from, Part part, Rect area, Board& to);
/// The same from outputs, which together hold `area`.
void copy_part(std::span<const TierOutput> from, Part part, Rect area, Board& to);

/// By cell in reading order, and within a cell as they were. Layers have no order to change.
void sort_by_cell(Board& board, Part part);

/// The outputs of one tier that were used last. Threads may share it.
class OutputCache {
public:
    explicit OutputCache(std::size_t most_bytes) : most_bytes_(most_bytes) {}

    /// Those that hold some cells of `areas`, which it takes out of them.
    std::vector<TierOutput> take_known(std::vector<Rect>& areas);
    void add(TierOutput output, std::span<const Part> parts);

private:
    struct Entry {
        Rect area;
        std::size_t bytes = 0;
        TierOutput output;
    };

    std::size_t most_bytes_;
    std::mutex lock_;
    std::vector<Entry> entries_;  ///< The last used last.
    std::size_t bytes_ = 0;
};

}  // namespace tileloom::rules::windows
