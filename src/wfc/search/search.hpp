#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <tileloom/core/random.hpp>

#include "search/patch_solver.hpp"
#include "search/wave.hpp"

namespace tileloom::wfc {

/// Decides the cells of a wave one by one, and finds its way out of dead ends.
template <typename Domains>
class Search final : public PatchSolver {
public:
    template <typename... Extra>
    Search(const Adjacency& adjacency, const TileTables& tables, Extra... extra)
        : wave_(adjacency, tables, extra...),
          short_lookahead_(
              std::clamp(static_cast<std::uint32_t>(adjacency.tile_count() / 5), 2U, 32U)) {}

    void use(const TileTables& tables) override { wave_.use(tables); }

    Outcome solve(const Patch& patch, const Attempt& attempt) override {
        patch_ = &patch;
        attempt_ = &attempt;
        waste_ = 0;
        if (!wave_.reset(patch, attempt.order, long_lookahead)) return fail(Outcome::impossible);

        Random random(attempt.seed);
        start_ = attempt.start;
        if (wave_.cell_queue().idle() && !wave_.cell_queue().finished()) {
            const CellIndex first = start_.value_or(random.below(patch.size()));
            wave_.cell_queue().note(first, wave_.option_count(first));
        }
        return attempt.method == Method::exhaustive ? solve_exhaustively(random)
                                                    : solve_by_repair(random);
    }

    TileList options_of(const Patch& patch, CellIndex cell) override {
        return wave_.reset(patch, Order::scanline, max_tiles) ? wave_.options(cell) : TileList{};
    }

    void read(CellIndex first, std::span<TileIndex> tiles) const override {
        for (TileIndex& tile : tiles) tile = wave_.tile_at(first++);
    }

    const Conflict& conflict() const override { return conflict_; }
    std::uint64_t waste() const override { return waste_; }

private:
    /// Propagating from a cell with more options than this costs far more than it saves.
    static constexpr std::uint32_t long_lookahead = 256;

    struct Choice {
        CellIndex cell;
        TileIndex tile;
        std::size_t mark;
    };

    Choice choose(Random& random) {
        const std::uint64_t bits = random.next();
        const CellIndex cell =
            start_ ? *start_ : wave_.cell_queue().take(static_cast<std::uint32_t>(bits >> 32));
        start_.reset();
        const Choice choice{cell, wave_.pick(cell, static_cast<std::uint32_t>(bits)), wave_.mark()};
        wave_.place(cell, choice.tile);
        return choice;
    }

    Outcome solve_by_repair(Random random) {
        failures_.clear();
        // A cell with many options seldom rules anything out, so at first it does not propagate.
        // That halves the work on most sets, and matches BlazinWFC's tile mix more closely.
        std::uint32_t lookahead =
            attempt_->method == Method::repair ? short_lookahead_ : long_lookahead;
        for (std::uint32_t picks = 1; !wave_.cell_queue().finished(); ++picks) {
            if (interrupted(picks)) return Outcome::gave_up;
            wave_.commit();
            const Choice choice = choose(random);
            if (wave_.propagate(lookahead)) continue;

            if (over_budget()) return fail(Outcome::gave_up);
            waste_ += wave_.undo(0);
            if (waste_ > 96 + picks / 2) lookahead = long_lookahead;
            wave_.ban(choice.cell, choice.tile);
            while (!wave_.propagate(lookahead)) {
                if (over_budget()) return fail(Outcome::gave_up);
                waste_ += wave_.undo(0);
                erase_around(choice.cell);
            }
        }
        return Outcome::solved;
    }

    Outcome solve_exhaustively(Random random) {
        std::vector<Choice> choices;
        for (std::uint32_t picks = 1; !wave_.cell_queue().finished(); ++picks) {
            if (interrupted(picks)) return Outcome::gave_up;
            choices.push_back(choose(random));
            while (!wave_.propagate(long_lookahead)) {
                if (choices.empty()) return fail(Outcome::impossible);
                if (over_budget()) return fail(Outcome::gave_up);
                const Choice wrong = choices.back();
                choices.pop_back();
                waste_ += wave_.undo(wrong.mark);
                wave_.ban(wrong.cell, wrong.tile);
            }
        }
        return Outcome::solved;
    }

    /// Erases a diamond, one cell wider each time that the same place fails.
    void erase_around(CellIndex centre) {
        if (failures_.empty()) {
            failures_.assign(patch_->size(), 0);
            in_region_.assign(patch_->size() + 1, false);
            in_region_.back() = true;
        }
        const std::uint32_t failures = failures_[centre];
        region_.assign(1, centre);
        in_region_[centre] = true;
        std::size_t erased = 0;
        for (std::uint32_t radius = 0; radius <= 2 + failures && erased < region_.size();
             ++radius) {
            for (const std::size_t end = region_.size(); erased < end; ++erased) {
                const CellIndex cell = region_[erased];
                wave_.erase(cell);
                failures_[cell] = failures + 1;
                for (const CellIndex neighbour : patch_->neighbours[cell]) {
                    if (!in_region_[neighbour]) region_.push_back(neighbour);
                    in_region_[neighbour] = true;
                }
            }
        }
        // The region ends with the rim of untouched cells, which narrows the erased ones again.
        for (const CellIndex cell : region_) {
            wave_.touch(cell);
            in_region_[cell] = false;
            waste_ += work_of_change(wave_.option_count(cell));
        }
    }

    bool over_budget() {
        const Budget& budget = attempt_->budget;
        return waste_ > budget.fixed + budget.per_cell * wave_.cell_queue().decided();
    }

    bool interrupted(std::uint32_t picks) {
        constexpr std::uint32_t picks_between_looks = Domains::pooled ? 32 : 4096;
        if (picks % picks_between_looks != 0 || !attempt_->keep_going) [[likely]] {
            return false;
        }
        return !attempt_->keep_going(static_cast<double>(wave_.cell_queue().decided()) /
                                     patch_->size());
    }

    Outcome fail(Outcome outcome) {
        conflict_ = wave_.explain();
        return outcome;
    }

    Wave<Domains> wave_;
    std::uint32_t short_lookahead_;
    const Patch* patch_ = nullptr;
    const Attempt* attempt_ = nullptr;
    std::optional<CellIndex> start_;  ///< Until the first choice.
    std::uint64_t waste_ = 0;
    Conflict conflict_;
    std::vector<std::uint32_t> failures_;  ///< How often each cell's surroundings have failed.
    std::vector<CellIndex> region_;
    std::vector<bool> in_region_;
};

}  // namespace tileloom::wfc
