#include "tiled/chains.hpp"

#include <algorithm>
#include <set>

#include <tileloom/core/reading_order.hpp>

#include "tiled/footprint.hpp"

namespace tileloom::dressing::automap {
namespace {

using Steps = std::set<Point, ReadingOrder>;

// A rule that would take longer to judge counts as unbounded, which costs time but no truth.
constexpr std::uint64_t most_comparisons = 1 << 24;
constexpr std::size_t longest_row_of_rivals = 12;
constexpr std::uint32_t most_rows_tried = 1 << 12;

/// Whether the rule is tried that far after one of its anchors.
bool is_later_anchor(const CompiledRule& rule, Point step) {
    return ReadingOrder()({}, step) && step.x % rule.options.modulo.x == 0 &&
           step.y % rule.options.modulo.y == 0;
}

/// Whether a match of `first` that draws `outcome` can change whether `second` matches `step` on.
bool can_change(const Pattern& first, const Outcome& outcome, const Pattern& second, Point step,
                const Pass& pass, const Plan& plan) {
    bool can_pass_before = true;
    bool can_pass_after = true;
    bool can_be_made = false;
    bool can_be_spoilt = false;
    for (const CellTest& test : second) {
        const Point cell = test.at + step;
        const SymbolSet& before = allowed_by(first, test.target, cell);
        const bool passes_before = before.has_one_with(test.passes, true);
        const auto write = std::ranges::find_if(outcome.writes, [&](const CellWrite& one) {
            return one.at == cell && one.target == test.target;
        });
        if (write == outcome.writes.end()) {
            if (!passes_before) return false;
            continue;
        }
        const bool passes_after = test.passes.has(write->symbol);
        // Outside the map, the cell stays empty.
        const Symbol empty = plan.alphabets[test.target].find({});
        const bool passes_outside = pass.options.match_outside && !plan.binding.is_infinite &&
                                    before.has(empty) && test.passes.has(empty);
        can_pass_before = can_pass_before && passes_before;
        can_pass_after = can_pass_after && (passes_after || passes_outside);
        can_be_made = can_be_made || (passes_after && before.has_one_with(test.passes, false));
        can_be_spoilt = can_be_spoilt || !passes_after;
    }
    return (can_pass_before && can_be_spoilt) || (can_pass_after && can_be_made);
}

/// Past a border that overflows or wraps, any test may read a cell that was drawn.
bool feeds_itself_at_border(const CompiledRule& rule, const Pattern& pattern,
                            const CellWrite& write) {
    return std::ranges::any_of(rule.patterns, [&](const Pattern& second) {
        const SymbolSet& before = allowed_by(pattern, write.target, write.at);
        return std::ranges::any_of(second, [&](const CellTest& test) {
            return test.target == write.target &&
                   before.has_one_with(test.passes, !test.passes.has(write.symbol));
        });
    });
}

bool outcome_feeds(const CompiledRule& rule, const Outcome& outcome, const Pattern& second,
                   const Pass& pass, const Plan& plan) {
    Steps steps;
    std::uint64_t work = 0;
    for (const CellWrite& write : outcome.writes) {
        for (const CellTest& test : second) {
            if (test.target != write.target || !is_later_anchor(rule, write.at - test.at) ||
                !steps.insert(write.at - test.at).second)
                continue;
            for (const Pattern& first : rule.patterns) {
                work += std::uint64_t{second.size()} * (first.size() + outcome.writes.size());
                if (work > most_comparisons ||
                    can_change(first, outcome, second, write.at - test.at, pass, plan))
                    return true;
            }
        }
    }
    return false;
}

bool can_both_match(const CompiledRule& rule, Point step) {
    for (const Pattern& first : rule.patterns) {
        const auto agrees = [&](const CellTest& test) {
            return allowed_by(first, test.target, test.at + step).has_one_with(test.passes, true);
        };
        for (const Pattern& second : rule.patterns) {
            if (std::ranges::all_of(second, agrees)) return true;
        }
    }
    return false;
}

/// Tries every row of matches in which each overlaps the one before, and all can match at once.
struct RivalSearch {
    const CompiledRule& rule;
    std::vector<Point> steps;
    std::vector<Point> row{Point{}};
    Rect box = cell_rect({});
    std::uint32_t rows_tried = 0;

    bool ends() {
        if (row.size() > longest_row_of_rivals) return false;
        for (const Point step : steps) {
            if (++rows_tried > most_rows_tried) return false;
            const Point rival = row.back() - step;
            if (!std::ranges::all_of(row,
                                     [&](Point at) { return can_both_match(rule, at - rival); }))
                continue;
            box = enclosing(box, cell_rect(rival));
            row.push_back(rival);
            if (!ends()) return false;
            row.pop_back();
        }
        return true;
    }
};

}  // namespace

const SymbolSet& allowed_by(const Pattern& pattern, std::uint32_t target, Point cell) {
    static const SymbolSet anything;
    const auto key_of = [](const CellTest& test) {
        return std::array<std::int64_t, 3>{test.target, test.at.y, test.at.x};
    };
    const auto found = std::ranges::lower_bound(pattern, key_of({target, cell}), {}, key_of);
    const bool is_tested = found != pattern.end() && found->target == target && found->at == cell;
    return is_tested ? found->passes : anything;
}

bool feeds_itself(const CompiledRule& rule, const Pass& pass, const Plan& plan) {
    if (!pass.options.in_order) return false;
    // A rule of one cell that overflows draws only where it reads the map itself.
    const bool meets_border =
        pass.border == Border::wrap ||
        (pass.border == Border::overflow &&
         enclosing(Rect::at({}, rule.input_size), rule.output_box).size().area() > 1) ||
        (pass.border == Border::overflow && pass.options.radius > 0);
    for (const Outcome& outcome : rule.outcomes) {
        for (const Pattern& pattern : rule.patterns) {
            if (std::uint64_t{outcome.writes.size()} * pattern.size() > most_comparisons ||
                outcome_feeds(rule, outcome, pattern, pass, plan))
                return true;
            for (const CellWrite& write : outcome.writes) {
                if (meets_border && feeds_itself_at_border(rule, pattern, write)) return true;
            }
        }
    }
    return false;
}

std::optional<Rect> rivals_of(const CompiledRule& rule) {
    std::map<std::uint32_t, Steps> claimed;
    for (const Outcome& outcome : rule.outcomes) {
        for (const Claim& claim : outcome.claims) claimed[claim.plane].insert(claim.at);
    }
    Steps steps;
    for (const auto& [plane, cells] : claimed) {
        if (std::uint64_t{cells.size()} * cells.size() > most_comparisons) return {};
        for (const Point one : cells) {
            for (const Point other : cells) {
                if (is_later_anchor(rule, one - other)) steps.insert(one - other);
            }
        }
    }
    RivalSearch search{rule};
    for (const Point step : steps) {
        if (can_both_match(rule, step)) search.steps.push_back(step);
    }
    if (!search.ends()) return {};
    return search.box;
}

}  // namespace tileloom::dressing::automap
