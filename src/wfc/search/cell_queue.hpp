#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include <tileloom/core/random.hpp>
#include <tileloom/wfc/solve.hpp>

#include "search/patch.hpp"

namespace tileloom::wfc {

/// Chooses the next undecided cell, in constant time.
///
/// Cells lie in buckets by their number of options. A cell whose number changes is added to its new
/// bucket and left in the old one, to be skipped later: that measured faster than moving it. The
/// bucket for one option is never read, but its size counts the decided cells.
class CellQueue {
public:
    void reset(CellIndex cell_count, Order order) {
        ranks_.assign(cell_count, unseen);
        empty_buckets();
        cursor_ = 0;
        by_rank_ = order == Order::fewest_options;
    }

    std::size_t decided() const { return tops_[single] - buckets_[single].data(); }
    bool finished() const { return decided() == ranks_.size(); }
    bool idle() const { return undecided_buckets() == 0; }

    /// Records that the cell now has that many options: at least one, and no more than before.
    [[gnu::always_inline]] void note(CellIndex cell, std::uint32_t options) {
        file(cell, rank_of(options));
    }

    /// As `note`, for a cell that may have gained options.
    void reopen(CellIndex cell, std::uint32_t options) {
        if (ranks_[cell] == single && options != 1) --tops_[single];
        note(cell, options);
        cursor_ = std::min(cursor_, cell);
        if (++reopened_ > 4 * ranks_.size() + 65'536) rebuild();
    }

    /// Picks a cell with the fewest options. The caller must decide it. Not after `finished`.
    [[gnu::always_inline]] CellIndex take(std::uint32_t random) {
        while (by_rank_ && !idle()) {
            const int rank = std::countr_zero(undecided_buckets());
            CellIndex* const bottom = buckets_[rank].data();
            const auto size = static_cast<std::uint32_t>(tops_[rank] - bottom);
            CellIndex& slot = bottom[Random::scale(random, size)];
            const CellIndex cell = slot;
            slot = *--tops_[rank];
            filled_ ^= static_cast<std::uint64_t>(size == 1) << rank;
            if (ranks_[cell] == rank) return cell;
            random = random * 0x915f77f5 + 1;
        }
        while (ranks_[cursor_] == single) ++cursor_;
        return cursor_;
    }

private:
    /// Not a byte: a store through a character type would make the compiler reload everything.
    using Rank = std::uint16_t;
    static constexpr Rank unseen = 0;
    static constexpr Rank single = 1;
    static constexpr std::size_t rank_count = 64;

    /// A cell's bucket: one for each count up to 52, then one for each power of two.
    static std::size_t rank_of(std::uint32_t options) {
        return options <= 52 ? options : 47 + std::bit_width(options);
    }

    std::uint64_t undecided_buckets() const { return filled_ & ~(std::uint64_t{1} << single); }

    void empty_buckets() {
        for (; filled_ != 0; filled_ &= filled_ - 1) {
            const int rank = std::countr_zero(filled_);
            tops_[rank] = buckets_[rank].data();
        }
        reopened_ = 0;
    }

    /// Drops stale entries, which would otherwise fill the memory during a long search.
    [[gnu::noinline]] void rebuild() {
        empty_buckets();
        for (CellIndex cell = 0; cell < ranks_.size(); ++cell) {
            const Rank rank = std::exchange(ranks_[cell], unseen);
            if (rank != unseen) file(cell, rank);
        }
    }

    [[gnu::always_inline]] void file(CellIndex cell, std::size_t rank) {
        if (tops_[rank] == ends_[rank]) [[unlikely]] {
            grow(rank);
        }
        // The cell is always written and only sometimes kept: a branch here would be unpredictable.
        *tops_[rank] = cell;
        tops_[rank] += static_cast<std::size_t>(ranks_[cell] != rank);
        ranks_[cell] = static_cast<Rank>(rank);
        filled_ |= std::uint64_t{1} << rank;
    }

    [[gnu::noinline]] void grow(std::size_t rank) {
        std::vector<CellIndex>& bucket = buckets_[rank];
        const std::size_t size = bucket.size();
        bucket.resize(rank == single ? ranks_.size() + 1 : std::max<std::size_t>(256, 2 * size));
        tops_[rank] = bucket.data() + size;
        ends_[rank] = bucket.data() + bucket.size();
    }

    std::vector<Rank> ranks_;
    std::array<std::vector<CellIndex>, rank_count> buckets_;
    std::array<CellIndex*, rank_count> tops_{};
    std::array<CellIndex*, rank_count> ends_{};
    std::uint64_t filled_ = 0;  ///< A bit for each bucket that is not empty.
    CellIndex cursor_ = 0;      ///< Every cell before this index is decided.
    std::size_t reopened_ = 0;
    bool by_rank_ = true;
};

}  // namespace tileloom::wfc
