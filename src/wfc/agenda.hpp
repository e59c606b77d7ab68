#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include <tileloom/core/random.hpp>
#include <tileloom/wfc/solve.hpp>

#include "patch.hpp"

namespace tileloom::wfc {

/// Chooses the next undecided cell, in constant time.
///
/// Cells lie in buckets by their number of options. One whose count changes is added to its new
/// bucket and left in the old one, to be skipped later: that measured faster than moving it.
class Agenda {
public:
    void reset(CellIndex cell_count, Order order) {
        ranks_.assign(cell_count, unseen);
        for (; filled_ != 0; filled_ &= filled_ - 1) buckets_[std::countr_zero(filled_)].size = 0;
        decided_ = 0;
        cursor_ = 0;
        by_rank_ = order == Order::fewest_options;
    }

    CellIndex decided() const { return static_cast<CellIndex>(decided_); }
    bool finished() const { return decided_ == static_cast<std::int64_t>(ranks_.size()); }
    bool idle() const { return filled_ == 0; }

    /// Records that the cell now has that many options, at least one.
    [[gnu::always_inline]] void note(CellIndex cell, std::uint32_t options) {
        const Rank rank = rank_of(options);
        const Rank before = ranks_[cell];
        ranks_[cell] = rank;
        decided_ += static_cast<int>(rank == single) - static_cast<int>(before == single);

        Bucket& bucket = buckets_[rank];
        if (bucket.size == bucket.capacity) [[unlikely]] {
            bucket.grow();
        }
        // Always written and only sometimes kept, because a branch here would be a coin toss.
        const auto keep =
            static_cast<std::uint64_t>(rank != before) & static_cast<std::uint64_t>(rank != single);
        bucket.cells[bucket.size] = cell;
        bucket.size += keep;
        filled_ |= keep << rank;
    }

    /// As `note`, for a cell that may have gained options.
    void reopen(CellIndex cell, std::uint32_t options) {
        note(cell, options);
        cursor_ = std::min(cursor_, cell);
    }

    /// Must not be finished. The caller decides the cell, or the agenda loses track of its rank.
    [[gnu::always_inline]] CellIndex take(std::uint32_t random) {
        while (by_rank_ && filled_ != 0) {
            const int rank = std::countr_zero(filled_);
            Bucket& bucket = buckets_[rank];
            CellIndex& slot =
                bucket.cells[Random::scale(random, static_cast<std::uint32_t>(bucket.size))];
            const CellIndex cell = slot;
            slot = bucket.cells[--bucket.size];
            filled_ &= ~(static_cast<std::uint64_t>(bucket.size == 0) << rank);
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

    struct Bucket {
        [[gnu::noinline]] void grow() {
            capacity = std::max<std::size_t>(64, 2 * capacity);
            cells.resize(capacity);
        }

        std::size_t size = 0;
        std::size_t capacity = 0;
        std::vector<CellIndex> cells;
    };

    /// Exact up to 52 options, then by powers of two, so that 65,535 still fits 64 buckets.
    static Rank rank_of(std::uint32_t options) {
        return static_cast<Rank>(options <= 52 ? options : 47 + std::bit_width(options));
    }

    std::vector<Rank> ranks_;
    std::array<Bucket, 64> buckets_;
    std::uint64_t filled_ = 0;  ///< A bit for each bucket that is not empty.
    std::int64_t decided_ = 0;
    CellIndex cursor_ = 0;  ///< Every cell before it is decided.
    bool by_rank_ = true;
};

}  // namespace tileloom::wfc
