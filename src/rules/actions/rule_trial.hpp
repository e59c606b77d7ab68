#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "actions/placement_plan.hpp"

namespace tileloom::rules::acting {

/// Tries a plan's rules on one board, on one thread.
class RuleTrial {
public:
    RuleTrial(const PlacementPlan& plan, const Board& board, std::uint64_t seed)
        : plan_(plan), board_(board), seed_(seed), known_(plan.rules.size()) {}

    /// Visits in reading order the places of `band` where a rule may match.
    template <typename Visit>
    void for_each_place(Rect band, Visit visit) {
        const Mask hopeful = look_over(band);
        for (std::int32_t y = band.y; y < band.bottom(); ++y) {
            const auto row = hopeful.row(y);
            for (std::int32_t x = 0; x < band.width; ++x) {
                if (row[x] == 0) continue;
                for (std::size_t shift = 0; shift < plan_.shifts.size(); ++shift)
                    visit(Point{band.x + x, y}, shift);
            }
        }
    }

    /// Whether a rule could fire at the place, whatever the stage changes meanwhile.
    bool may_fire(Point cell, std::size_t shift) const {
        for (std::size_t index = 0; index < plan_.rules.size(); ++index) {
            const PlacementRule& rule = plan_.rules[index];
            const bool ask = plan_.settled(rule.where.access());
            const Access& chance = rule.probability.access();
            const bool roll = plan_.settled(chance) && (ask || !may_fault(chance));
            for (Place place = place_at(cell, shift); place.turns < turns_of(rule); ++place.turns) {
                if ((!ask || matches(index, place)) &&
                    (!roll || wins(rule, place, seed_at(place, shift, index))))
                    return true;
            }
        }
        return false;
    }

    std::uint64_t fire(Edit& edit, Point cell, std::size_t shift, std::uint64_t most = UINT64_MAX) {
        put_rules_in_order(cell, shift);
        std::uint64_t fired = 0;
        for (const std::size_t index : order_) {
            const PlacementRule& rule = plan_.rules[index];
            for (Place place = place_at(cell, shift); place.turns < turns_of(rule); ++place.turns) {
                if (fired == most || !matches(index, place)) continue;
                const std::uint64_t seed = seed_at(place, shift, index);
                if (!wins(rule, place, seed)) continue;
                Marker subject{.transform = {place.position(), 90.0 * place.turns}};
                if (!rule.action(edit, subject, derive_seed(seed, 1))) continue;
                ++fired;
                if (rule.rotations != Rotations::every) break;
            }
        }
        return fired;
    }

private:
    /// Marks the cells where a rule may match. Settled matchers fill whole blocks, which is far
    /// quicker.
    Mask look_over(Rect band) {
        Mask hopeful(band);
        const std::span<std::uint8_t> any = hopeful.cells();
        for (std::size_t index = 0; index < known_.size(); ++index) {
            const PlacementRule& rule = plan_.rules[index];
            const bool fills = plan_.centred && plan_.settled(rule.where.access());
            if (fills) known_[index] = fill_band(index, band);
            if (fills && turns_of(rule) == 1) {
                unite_cells(any, known_[index].cells());
            } else {
                std::ranges::fill(any, 1);
            }
        }
        return hopeful;
    }

    /// Where the rule matches unturned, less any cells that are sure to lose their roll.
    Mask fill_band(std::size_t index, Rect band) const {
        const PlacementRule& rule = plan_.rules[index];
        const Access& chance = rule.probability.access();
        // A probability must not report a fault for a cell that does not match.
        const bool rolls = plan_.settled(chance) && !may_fault(chance);
        Mask mask(band);
        std::vector<std::uint8_t> buffer(block_cells);
        for_each_block(band, {}, [&](Rect block) {
            const auto cells = std::span(buffer).first(block.size().area());
            rule.where.fill(board_, block, cells);
            if (std::ranges::find(cells, 1) == cells.end()) return 0;
            if (rolls) drop_losers(index, block, cells);
            mask.write(block, cells);
            return 0;
        });
        return mask;
    }

    void drop_losers(std::size_t rule, Rect block, std::span<std::uint8_t> cells) const {
        std::vector<float> chances(cells.size());
        plan_.rules[rule].probability.fill(board_, block, chances);
        const std::uint64_t stream = stream_of(rule, 0, 0);
        const float* chance = chances.data();
        std::uint8_t* cell = cells.data();
        for (std::int32_t y = block.y; y < block.bottom(); ++y) {
            for (std::int32_t x = block.x; x < block.right(); ++x, ++cell, ++chance) {
                if (*cell != 0 && !(roll_of(derive_seed(stream, Point{x, y})) < *chance)) *cell = 0;
            }
        }
    }

    void put_rules_in_order(Point cell, std::size_t shift) {
        order_.resize(plan_.rules.size());
        std::iota(order_.begin(), order_.end(), 0);
        if (!plan_.shuffle_rules) return;
        Random random(seed_at(cell, shift, order_.size()));
        for (auto left = static_cast<std::uint32_t>(order_.size()); left > 1; --left)
            std::swap(order_[left - 1], order_[random.below(left)]);
    }

    Place place_at(Point cell, std::size_t shift) const {
        Place place(cell);
        place.shift = plan_.shifts[shift];
        return place;
    }

    std::uint64_t stream_of(std::size_t rule, std::size_t shift, std::int32_t turns) const {
        return derive_seed(seed_, (rule * most_places_in_a_cell + shift) * 4 + turns);
    }

    std::uint64_t seed_at(Place place, std::size_t shift, std::size_t rule) const {
        return derive_seed(stream_of(rule, shift, place.turns), place.cell);
    }

    static double roll_of(std::uint64_t seed) { return static_cast<double>(seed >> 11) * 0x1p-53; }

    bool matches(std::size_t rule, Place place) const {
        if (place.turns == 0 && !known_[rule].area().empty()) return known_[rule][place.cell] != 0;
        return plan_.rules[rule].where.at(board_, place);
    }

    bool wins(const PlacementRule& rule, Place place, std::uint64_t seed) const {
        return roll_of(seed) < rule.probability.at(board_, place);
    }

    const PlacementPlan& plan_;
    const Board& board_;
    std::uint64_t seed_;
    std::vector<Mask> known_;
    std::vector<std::size_t> order_;
};

}  // namespace tileloom::rules::acting
