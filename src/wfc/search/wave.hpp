#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "search/cell_queue.hpp"
#include "search/patch.hpp"
#include "search/patch_solver.hpp"

namespace tileloom::wfc {

/// What one change to a cell costs against a `Budget`. Large sets take longer to handle.
constexpr std::uint64_t work_of_change(std::uint32_t options) {
    return 1 + options / 48;
}

/// The options left to each cell of a patch, with propagation and undo.
///
/// Every change goes on one trail, which is both the queue of cells to propagate from and the undo
/// log.
template <typename Domains>
class Wave {
public:
    using Domain = typename Domains::Domain;

    template <typename... Extra>
    Wave(const Adjacency& adjacency, const TileTables& tables, Extra... extra)
        : domains_(adjacency, extra...), tables_(&tables) {}

    void use(const TileTables& tables) {
        tables_ = &tables;
        lists_.clear();
        // The pool knows weight tables by their address, which the new tables may reuse.
        if constexpr (Domains::pooled) domains_.compact([](auto) {});
    }

    /// Starts on a patch, which must outlive the search. False if its limits cannot be met.
    bool reset(const Patch& patch, Order order, std::uint32_t lookahead) {
        patch_ = &patch;
        cell_queue_.reset(patch.size(), order);
        commit();
        initial_.clear();

        const Domain anything = list(0);
        cells_.assign(patch.size(), anything);
        // The cell that stands for "no neighbour": nothing narrows it, so it is never queued.
        cells_.push_back(nothing);
        for (const auto& [cell, number] : patch.limits) {
            cells_[cell] = list(number);
            touch(cell);
        }
        for (const auto& [cell, side, tile] : patch.anchors) {
            const Domain fitting = domains_.around(domains_.only(tile))[opposite(side)];
            set(cell, domains_.intersect(cells_[cell], fitting));
        }
        if (!supports_itself(anything)) {
            for (CellIndex cell = 0; cell < patch.size(); ++cell) touch(cell);
            // Otherwise a large set would keep its dead-end tiles, and hit them in every cell.
            lookahead = max_tiles;
        }
        if (!propagate(lookahead)) return false;
        commit();
        initial_ = cells_;
        return true;
    }

    CellQueue& cell_queue() { return cell_queue_; }
    TileIndex tile_at(CellIndex cell) const { return domains_.first(cells_[cell]); }
    TileList options(CellIndex cell) const { return domains_.tiles(cells_[cell]); }
    std::uint32_t option_count(CellIndex cell) const { return domains_.count(cells_[cell]); }

    TileIndex pick(CellIndex cell, std::uint32_t random) {
        const std::uint32_t table = patch_->weights.empty() ? 0 : patch_->weights[cell];
        return domains_.pick(cells_[cell], tables_->weights[table].data(), random);
    }

    // `place`, `ban` and `touch` queue the cell for the next `propagate`.
    void place(CellIndex cell, TileIndex tile) { set(cell, domains_.only(tile)); }
    void ban(CellIndex cell, TileIndex tile) { set(cell, domains_.without(cells_[cell], tile)); }
    void touch(CellIndex cell) { set(cell, cells_[cell]); }

    /// Gives the cell back the options that it began with. This cannot be undone.
    void erase(CellIndex cell) {
        cells_[cell] = initial_[cell];
        cell_queue_.reopen(cell, option_count(cell));
    }

    /// Removes the options that no longer fit, spreading from the queued cells. Only cells with
    /// at most `lookahead` options narrow their neighbours. False if a cell is left with none;
    /// `undo` or `explain` must come next.
    bool propagate(std::uint32_t lookahead) {
        const auto* const neighbours = patch_->neighbours.data();
        Domain* const cells = cells_.data();
        // Local pointers stay in registers, where members would be reloaded after every store.
        Change* next = trail_.data() + propagated_;
        Change* end = trail_.data() + trail_size_;
        const auto store_position = [&] {
            propagated_ = next - trail_.data();
            trail_size_ = end - trail_.data();
        };
        for (; next != end; ++next) {
            if constexpr (Domains::pooled) {
                if (domains_.crowded()) compact(end - trail_.data());
            }
            const CellIndex cell = next->cell;
            const Domain domain = cells[cell];
            if (domain == nothing) break;
            const std::uint32_t options = domains_.count(domain);
            cell_queue_.note(cell, options);
            if (options > lookahead) continue;

            if (end > trail_limit_) [[unlikely]] {
                store_position();
                grow_trail();
                next = trail_.data() + propagated_;
                end = trail_.data() + trail_size_;
            }
            const auto fitting = domains_.around(domain);
            const auto& around = neighbours[cell];
            for (const Side side : all_sides) {
                const CellIndex neighbour = around[side];
                const Domain before = cells[neighbour];
                const Domain after = domains_.intersect(before, fitting[side]);
                cells[neighbour] = after;
                // The change is always written, and kept only if real: no branch to mispredict.
                end->cell = neighbour;
                end->before = before;
                end += static_cast<std::size_t>(after != before);
            }
        }
        store_position();
        return next == end;
    }

    /// A point that `undo` can return to, until the next `commit`.
    std::size_t mark() const { return trail_size_; }
    void commit() { trail_size_ = propagated_ = 0; }

    /// Takes back the changes since `mark`. Returns the work thrown away, in a `Budget`'s units.
    std::uint64_t undo(std::size_t mark) {
        std::uint64_t work = 0;
        while (trail_size_ != mark) {
            const Change change = trail_[--trail_size_];
            const std::uint32_t options = domains_.count(change.before);
            cells_[change.cell] = change.before;
            if (options != 0) cell_queue_.reopen(change.cell, options);
            work += work_of_change(options);
        }
        propagated_ = mark;
        return work;
    }

    /// Rewinds a failed `propagate` to the moment of failure. The search cannot go on afterwards.
    Conflict explain() {
        const CellIndex cell = trail_[propagated_].cell;
        while (cells_[cell] == nothing && trail_size_ != 0) undo(trail_size_ - 1);

        Conflict conflict{cell, domains_.tiles(cells_[cell])};
        for (const Side side : all_sides) {
            const Domain beside = cells_[patch_->neighbours[cell][side]];
            if (beside == nothing || cells_[cell] == nothing) continue;
            if (domains_.intersect(cells_[cell], domains_.around(beside)[opposite(side)]) !=
                nothing)
                continue;
            conflict.side = side;
            conflict.neighbour_options = domains_.tiles(beside);
            break;
        }
        return conflict;
    }

private:
    static constexpr Domain nothing{};

    struct Change {
        CellIndex cell;
        Domain before;
    };

    [[gnu::noinline]] void grow_trail() {
        trail_.resize(2 * trail_.size() + 256);
        trail_limit_ = trail_.data() + trail_.size() - all_sides.size();
    }

    void set(CellIndex cell, Domain domain) {
        if (trail_size_ == trail_.size()) [[unlikely]] {
            grow_trail();
        }
        trail_[trail_size_++] = {cell, std::exchange(cells_[cell], domain)};
    }

    Domain list(std::uint32_t number) {
        while (lists_.size() <= number)
            lists_.push_back(domains_.of(tables_->lists[lists_.size()]));
        return lists_[number];
    }

    /// Whether neighbours that all have this domain narrow nothing, so that no first pass is
    /// needed.
    bool supports_itself(Domain domain) {
        return domain != nothing &&
               std::ranges::all_of(domains_.around(domain), [&](Domain fitting) {
                   return domains_.intersect(domain, fitting) == domain;
               });
    }

    void compact(std::size_t trail_size) {
        lists_.clear();
        domains_.compact([&](auto renumber) {
            std::ranges::for_each(cells_, renumber);
            std::ranges::for_each(initial_, renumber);
            for (std::size_t i = 0; i < trail_size; ++i) renumber(trail_[i].before);
        });
    }

    Domains domains_;
    const TileTables* tables_;
    const Patch* patch_ = nullptr;
    CellQueue cell_queue_;
    std::vector<Domain> lists_;  ///< The lists of `tables_` as domains, converted on first use.
    std::vector<Domain> cells_;
    std::vector<Domain> initial_;
    std::vector<Change> trail_;
    const Change* trail_limit_ = nullptr;  ///< Up to here, four more changes fit.
    std::size_t trail_size_ = 0;
    std::size_t propagated_ = 0;  ///< Changes before this index have been propagated.
};

}  // namespace tileloom::wfc
