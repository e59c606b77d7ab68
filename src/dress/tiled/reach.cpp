#include "tiled/reach.hpp"

#include <algorithm>
#include <tuple>

#include "tiled/chains.hpp"
#include "tiled/footprint.hpp"

namespace tileloom::dressing::automap {
namespace {

constexpr std::int32_t longest_reach = 1 << 16;

std::int32_t farthest_in(Rect offsets) {
    return std::max(
        {-offsets.x, -offsets.y, offsets.x + offsets.width - 1, offsets.y + offsets.height - 1, 0});
}

/// Follows, rule by rule, the box of undressed cells on which each drawn cell can depend.
class ReachSurvey {
public:
    explicit ReachSurvey(Plan& plan) : plan_(plan), changes_(plan.alphabets.size()) {}

    void survey(Pass& pass) {
        if (pass.options.delete_tiles) delete_tiles(pass);
        std::vector<Rect> sources;
        for (CompiledRule& rule : pass.rules) {
            sources.push_back(sources_of(rule, pass));
            if (pass.options.in_order) record(rule, sources.back(), pass);
        }
        for (std::size_t index = 0; index < pass.rules.size(); ++index) {
            const CompiledRule& rule = pass.rules[index];
            if (!pass.options.in_order) record(rule, sources[index], pass);
            growth_ = enclosing(growth_, seen_from(rule.output_box, sources[index]));
        }
    }

private:
    /// From one of some symbols to another.
    struct Change {
        SymbolSet from;
        Symbol to = Alphabet::unnamed;

        bool operator<(const Change& other) const {
            return std::tie(to, from.is_all_but, from.listed) <
                   std::tie(other.to, other.from.is_all_but, other.from.listed);
        }
    };

    static Rect seen_from(Rect cells, Rect sources) {
        return swept(sources, {1 - cells.x - cells.width, 1 - cells.y - cells.height, cells.width,
                               cells.height});
    }

    /// Only the changes that can turn a test's answer count for it.
    Rect sources_of(const CellTest& test) const {
        Rect sources = cell_rect({});
        for (const auto& [change, box] : changes_[test.target]) {
            if (!holds(sources, box) &&
                change.from.has_one_with(test.passes, !test.passes.has(change.to)))
                sources = enclosing(sources, box);
        }
        return sources;
    }

    /// From its anchor.
    Rect sources_of(CompiledRule& rule, const Pass& pass) {
        const Rect input = Rect::at({}, rule.input_size);
        const Rect whole = enclosing(input, rule.output_box);
        Rect sources = input;
        for (const Pattern& pattern : rule.patterns) {
            for (const CellTest& test : pattern) {
                // Past a border that overflows, a test reads some cell nearer to what is drawn.
                const Rect read = pass.border == Border::overflow ? whole : cell_rect(test.at);
                sources = enclosing(sources, swept(read, sources_of(test)));
            }
        }
        if (plan_.binding.is_infinite)
            sources = enclosing(sources, swept(grown(input, pass.options.radius), growth_));

        rule.feeds_itself = feeds_itself(rule, pass, plan_);
        const std::optional<Rect> rivals = rivals_of(rule);
        if (pass.border == Border::wrap && (whole.size().area() > 1 || pass.options.radius > 0))
            give_up(rule, "with WrapBorder, it joins opposite edges of the map");
        if (rule.feeds_itself)
            give_up(rule, "with MatchInOrder, what it draws decides where it matches next");
        if (!rivals) give_up(rule, "with NoOverlappingOutput, each match decides the next");
        sources = swept(sources, rivals.value_or(cell_rect({})));
        if (farthest_in(sources) <= longest_reach) return sources;
        give_up(rule, "it ends too long a line of rules that read each other");
        return input;
    }

    void give_up(const CompiledRule& rule, const char* why) {
        if (plan_.reach.unbounded_rule) return;
        plan_.reach.unbounded_rule = rule.number;
        plan_.reach.why_unbounded = why;
    }

    void count(Rect sources) {
        plan_.reach.art = std::max(plan_.reach.art, farthest_in(sources));
        plan_.reach.margin = std::max(plan_.reach.margin, plan_.reach.art);
    }

    void record(std::uint32_t target, Change change, Rect sources) {
        Rect& box = changes_[target][std::move(change)];
        box = enclosing(box, sources);
        count(sources);
    }

    void record(const CompiledRule& rule, Rect sources, const Pass& pass) {
        const std::int32_t outside = pass.border == Border::overflow ? pass.overhang : 0;
        plan_.reach.margin = std::max(plan_.reach.margin, farthest_in(sources) + outside);
        // Otherwise another match may have drawn on the cell since it was tested.
        const bool knows_what_was_there = pass.options.in_order && rule.patterns.size() == 1;
        for (const Outcome& outcome : rule.outcomes) {
            for (const CellWrite& write : outcome.writes) {
                Change change{.to = write.symbol};
                if (knows_what_was_there)
                    change.from = allowed_by(rule.patterns[0], write.target, write.at);
                record(write.target, std::move(change), seen_from(cell_rect(write.at), sources));
            }
            for (const ObjectCopy& copy : outcome.objects)
                count(seen_from(copy.footprint, sources));
        }
    }

    void delete_tiles(const Pass& pass) {
        Rect sources;
        for (const std::uint32_t target : pass.inputs) {
            const Symbol empty = plan_.alphabets[target].find({});
            // If no rule names the empty cell, any change might be to it or from it.
            if (empty != Alphabet::unnamed) {
                sources = enclosing(sources, sources_of({target, {}, {false, {empty}}}));
                continue;
            }
            sources = enclosing(sources, cell_rect({}));
            for (const auto& [change, box] : changes_[target]) sources = enclosing(sources, box);
        }
        for (const std::uint32_t target : pass.outputs)
            record(target, {.to = plan_.alphabets[target].find({})}, sources);
        // An object on a line between cells goes by both.
        plan_.reach.margin = std::max(plan_.reach.margin, farthest_in(sources) + 1);
    }

    Plan& plan_;
    std::vector<std::map<Change, Rect>> changes_;  ///< For each target.
    Rect growth_;  ///< What decides whether an infinite map has grown to a cell.
};

}  // namespace

void measure_reach(Plan& plan) {
    ReachSurvey survey(plan);
    for (Pass& pass : plan.passes) survey.survey(pass);
}

}  // namespace tileloom::dressing::automap
