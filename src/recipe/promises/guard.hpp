#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/rules/splits.hpp>
#include <tileloom/rules/stamps.hpp>

#include "promises/watch.hpp"

namespace tileloom::recipe {

/// Makes one step of a careful attempt keep clear of what earlier steps promised.
class Guard {
public:
    Guard(const PromisePlan& plan, std::size_t step, const rules::Board& board,
          const Claims& claims, std::span<const std::unique_ptr<Watch>> watches, const Job& job)
        : step_(plan.steps[step]), kept_(board.area()), doors_(board.area()) {
        for (const Claim& claim : claims.all()) keep(claim);
        for (const auto& watch : watches) watch->mark_cells_to_keep(kept_, step_, board);
        const auto is_a_way = [&](rules::Tag tag) {
            return std::ranges::any_of(watches,
                                       [&](const auto& watch) { return watch->ways(step) == tag; });
        };
        for (const rules::Part part : plan.watched_tags) {
            const rules::Tag tag{part.index};
            // The step that first makes the ground has nothing to keep.
            if (!step_.writes(tag) || (tag == plan.walkable && step == plan.first_walkable_step))
                continue;
            const bool must_not_split = is_a_way(tag) && std::ranges::count(step_.seals, tag) == 0;
            layers_.push_back({tag, board[tag].copy(), must_not_split});
            if (must_not_split && step_.shapes_by_chance())
                ways_.push_back({tag, open_cells(tag, board, job)});
        }
        if (step_.ground_to_come && is_a_way(*plan.walkable))
            ways_.push_back({*step_.ground_to_come, open_cells(*step_.ground_to_come, board, job)});
    }

    /// The `Care` for a step that chooses where things go. The result refers to this guard.
    rules::Care care() {
        return {.keeps = std::bind_front(&Guard::keeps, this),
                .admits = std::bind_front(&Guard::admits, this)};
    }

    /// Whether each answer of `care` depends on those before, so that the step needs one thread.
    bool needs_order() const {
        return step_.strews_by_chance() && std::ranges::any_of(layers_, &Layer::must_not_split);
    }

    /// For a step that only shapes tags by chance: takes back the changes that broke a promise.
    void mend(rules::Board& board, const Job& job) const {
        if (!step_.shapes_by_chance()) return;
        restore(kept_, board);
        for (const Ways& ways : ways_) {
            const rules::Mask after = open_cells(ways.matcher, board, job);
            rules::Mask needed = after.copy();
            rules::mend_splits(ways.before, needed, job);
            std::ranges::transform(needed.cells(), after.cells(), needed.cells().begin(),
                                   std::not_equal_to());
            restore(needed, board);
        }
    }

private:
    /// A tag that the step writes: its cells before the step, plus the changes allowed so far.
    struct Layer {
        rules::Tag tag;
        rules::Mask cells;
        bool must_not_split = false;
    };

    /// Cells that the step must not split, as they were before the step, with the doors shut.
    struct Ways {
        rules::Matcher matcher;
        rules::Mask before;
    };

    void keep(const Claim& claim) {
        if (!claim.is_present || !claim.is_guarded || !kept_.area().contains(claim.cell)) return;
        const bool is_door = claim.role == rules::Role::door;
        if (is_door) doors_[claim.cell] = 1;
        const bool is_needed = claim.stands() || (claim.is_lock_item() && !claim.is_meant_solid);
        if (!is_needed || claim.is_aim_of(step_)) return;
        // A door also keeps its walls, and the cells by which it is entered.
        const Rect cells = grown(Rect::at(claim.cell, {1, 1}), is_door ? 1 : 0);
        for (const Point cell : CellsIn(intersection(cells, kept_.area()))) kept_[cell] = 1;
    }

    void shut_doors(rules::Mask& open) const {
        for (const Point cell : CellsIn(open.area())) {
            if (doors_[cell] != 0) open[cell] = 0;
        }
    }

    rules::Mask open_cells(const rules::Matcher& ways, const rules::Board& board,
                           const Job& job) const {
        rules::Mask open = ways.evaluate(board, job);
        shut_doors(open);
        return open;
    }

    void restore(const rules::Mask& which, rules::Board& board) const {
        for (const Layer& layer : layers_) {
            const std::span<std::uint8_t> cells = board[layer.tag].cells();
            for (std::size_t at = 0; at < cells.size(); ++at) {
                if (which.cells()[at] != 0) cells[at] = layer.cells.cells()[at];
            }
        }
    }

    Layer* layer_of(rules::Tag tag) {
        const auto found = std::ranges::find(layers_, tag, &Layer::tag);
        return found == layers_.end() ? nullptr : &*found;
    }

    bool keeps(rules::Tag tag, Point cell) {
        Layer* layer = layer_of(tag);
        if (layer == nullptr) return false;
        if (kept_[cell] != 0) return true;
        if (!layer->must_not_split || layer->cells[cell] == 0 || !step_.strews_by_chance())
            return false;
        if (!rules::can_remove_without_split(layer->cells, cell, rules::LocalTest::exact))
            return true;
        layer->cells[cell] = 0;
        return false;
    }

    bool admits(const rules::Stamp& stamp, Point corner) {
        for (const rules::Stamp::TagCell& entry : stamp.tags) {
            const Point cell = corner + entry.cell;
            const Layer* layer = layer_of(entry.tag);
            if (layer && kept_[cell] != 0 && (layer->cells[cell] != 0) != entry.value) return false;
        }
        for (const Layer& layer : layers_) {
            if (layer.must_not_split && splits_nearby(layer, stamp, corner)) return false;
        }
        for (const rules::Stamp::TagCell& entry : stamp.tags) {
            if (Layer* layer = layer_of(entry.tag))
                layer->cells[corner + entry.cell] = entry.value ? 1 : 0;
        }
        return true;
    }

    /// Whether the stamp would split the cells near it. Longer detours are not tried, which is
    /// safe.
    bool splits_nearby(const Layer& layer, const rules::Stamp& stamp, Point corner) const {
        constexpr std::int32_t longest_detour = 6;
        const Rect near =
            intersection(grown(Rect::at(corner, stamp.size), longest_detour), kept_.area());
        rules::Mask before(near);
        layer.cells.read(near, before.cells());
        shut_doors(before);
        rules::Mask after = before.copy();
        for (const rules::Stamp::TagCell& entry : stamp.tags) {
            if (entry.tag == layer.tag) after[corner + entry.cell] = entry.value ? 1 : 0;
        }
        shut_doors(after);
        return rules::find_split(before, after, after, {}).has_value();
    }

    const StepFacts& step_;
    rules::Mask kept_;
    /// A route through a door does not count as a way round an obstacle: the key may lie beyond.
    rules::Mask doors_;
    std::vector<Layer> layers_;
    std::vector<Ways> ways_;  ///< Empty unless `mend` applies to the step.
};

}  // namespace tileloom::recipe
