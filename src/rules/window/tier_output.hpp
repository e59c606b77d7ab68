#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include <tileloom/rules/board.hpp>

namespace tileloom::rules::windows {

/// What one tier made in one rectangle. Outputs that overlap agree on the cells they share.
using TierOutput = std::shared_ptr<const Board>;

/// Copies `part` within `area`, which both boards must hold. A marker or entity goes with its cell.
void copy_part(const Board& from, Part part, Rect area, Board& to);
/// Copies `part` from outputs that together cover `area`.
void copy_part(std::span<const TierOutput> from, Part part, Rect area, Board& to);

/// Sorts markers or entities into reading order, keeping the order within a cell. Ignores layers.
void sort_by_cell(Board& board, Part part);

/// The most recently used outputs of one tier. Threads may share it.
class OutputCache {
public:
    explicit OutputCache(std::size_t most_bytes) : most_bytes_(most_bytes) {}

    /// Returns the outputs that overlap `areas`, and leaves in `areas` only the cells still
    /// missing.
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
    std::vector<Entry> entries_;  ///< The least recently used first.
    std::size_t bytes_ = 0;
};

}  // namespace tileloom::rules::windows
