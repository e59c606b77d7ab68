#include "tiled/plan.hpp"

#include <algorithm>
#include <set>

#include <tileloom/core/reading_order.hpp>
#include <tileloom/core/text.hpp>

#include "tiled/footprint.hpp"
#include "tiled/reach.hpp"

namespace tileloom::dressing::automap {
namespace {

Rect box_around(const std::vector<Point>& cells) {
    Rect box;
    for (const Point cell : cells) box = enclosing(box, cell_rect(cell));
    return box;
}

/// Whether row `y` has the cells of the row above. Only then does Tiled count the line between
/// them.
bool are_rows_alike(const std::vector<Point>& cells, std::int32_t y) {
    return std::ranges::equal(std::ranges::equal_range(cells, y - 1, {}, &Point::y),
                              std::ranges::equal_range(cells, y, {}, &Point::y), {}, &Point::x,
                              &Point::x);
}

void keep_each_once(std::vector<std::uint32_t>& numbers) {
    std::ranges::sort(numbers);
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

class PassCompiler {
public:
    PassCompiler(const RuleBook& book, std::size_t index, Plan& plan)
        : book_(book),
          rules_(book.maps[index]),
          places_(*plan.binding.places[index]),
          plan_(plan) {}

    Result<Pass> compile() {
        Pass pass{rules_.options};
        std::int32_t longest_side = 1;
        for (std::uint32_t index = 0; index < rules_.rules.size(); ++index) {
            CompiledRule rule = compile_rule(rules_.rules[index]);
            if (rule.patterns.empty() || rule.outcomes.empty()) continue;
            rule.number = rules_.first_rule + index;
            for (Outcome& outcome : rule.outcomes) outcome.number = plan_.outcome_count++;
            const Rect whole = enclosing(Rect::at({}, rule.input_size), rule.output_box);
            longest_side = std::max({longest_side, whole.width, whole.height});
            pass.rules.push_back(std::move(rule));
        }
        if (!status_) return status_.error();

        list_targets(pass);
        const MapOptions& options = pass.options;
        if (plan_.binding.is_infinite || options.match_outside)
            pass.overhang = longest_side - 1 + options.radius;
        if (!plan_.binding.is_infinite && pass.overhang > 0 && (options.wrap || options.overflow))
            pass.border = options.wrap ? Border::wrap : Border::overflow;
        return pass;
    }

private:
    /// A tile's word, and the bits of it that do not count.
    using Wanted = std::pair<std::uint32_t, std::uint32_t>;
    using WantedSet = std::set<Wanted>;

    void list_targets(Pass& pass) {
        for (const CompiledRule& rule : pass.rules) {
            for (const Pattern& pattern : rule.patterns) {
                for (const CellTest& test : pattern) pass.tested.push_back(test.target);
            }
        }
        for (const InputIndex& index : rules_.inputs) {
            for (const auto& [target, layers] : index.layers) pass.inputs.push_back(target);
        }
        for (const OutputIndex& index : rules_.outputs) {
            for (const OutputLayer& output : index.layers) pass.outputs.push_back(output.target);
        }
        for (auto* targets : {&pass.tested, &pass.inputs, &pass.outputs}) keep_each_once(*targets);
        for (const std::uint32_t target : pass.outputs) plan_.is_written[target] = true;
    }

    /// As a tile of the target map.
    Tile translate(Tile tile) const {
        return tile.empty() ? tile : in_tileset(tile, places_[tile.tileset()]);
    }

    const Tileset& tileset_of(Tile translated) const {
        return *plan_.binding.tilesets[translated.tileset()].tileset;
    }

    Meaning meaning(Tile translated) const {
        return translated.empty() ? Meaning::nothing
                                  : meaning_of(translated, tileset_of(translated));
    }

    /// The tiles that `Other` is not.
    WantedSet tiles_in_use(const std::vector<InputLayer>& layers, const RuleRegion& region) const {
        WantedSet used;
        for (const InputLayer& layer : layers) {
            if (layer.forbids) continue;
            for (const Point cell : region.input) {
                const Tile tile = translate(layer.tiles->tile_at(cell));
                const Meaning means = meaning(tile);
                if (means == Meaning::itself) used.emplace(tile.word(), layer.options.ignored_bits);
                if (means == Meaning::empty) used.emplace();
            }
        }
        return used;
    }

    SymbolSet symbols_of(const WantedSet& tiles, bool is_all_but, std::uint32_t target) {
        SymbolSet set{is_all_but};
        for (const auto& [word, ignored] : tiles) {
            // Each subset of the ignored bits.
            for (std::uint32_t bits = ignored;; bits = (bits - 1) & ignored) {
                set.listed.push_back(plan_.alphabets[target].add(Tile::from_word(word ^ bits)));
                if (bits == 0) break;
            }
        }
        keep_each_once(set.listed);
        return set;
    }

    struct CellCondition {
        WantedSet any_of;
        WantedSet none_of;
        bool has_ignore = false;
    };

    CellCondition condition_at(Point cell, const std::vector<InputLayer>& layers,
                               const WantedSet& used) const {
        CellCondition condition;
        auto& [any_of, none_of, has_ignore] = condition;
        bool is_negated = false;
        for (const InputLayer& layer : layers) {
            WantedSet& same = layer.forbids ? none_of : any_of;
            WantedSet& opposite = layer.forbids ? any_of : none_of;
            const Tile tile = translate(layer.tiles->tile_at(cell));
            switch (meaning(tile)) {
                case Meaning::nothing:
                    if (layer.options.auto_empty) same.emplace(0, layer.options.ignored_bits);
                    break;
                case Meaning::itself: same.emplace(tile.word(), layer.options.ignored_bits); break;
                case Meaning::empty: same.emplace(); break;
                case Meaning::non_empty: opposite.emplace(); break;
                case Meaning::other: opposite.insert(used.begin(), used.end()); break;
                case Meaning::negate: is_negated = true; break;
                case Meaning::ignore: has_ignore = true; break;
            }
        }
        // Before 1.9, a gap in the input meant some tile that the rule does not use.
        if (rules_.is_legacy && any_of.empty() &&
            std::ranges::none_of(layers, &InputLayer::forbids)) {
            none_of.insert(used.begin(), used.end());
            none_of.emplace();
        }
        if (is_negated) any_of.swap(none_of);
        return condition;
    }

    /// Nothing if it can never match, or was left blank.
    std::optional<Pattern> compile_pattern(const InputIndex& index, const RuleRegion& region,
                                           Point anchor) {
        Pattern pattern;
        bool has_ignore = false;
        for (const auto& [target, layers] : index.layers) {
            const WantedSet used = tiles_in_use(layers, region);
            for (const Point cell : region.input) {
                CellCondition condition = condition_at(cell, layers, used);
                has_ignore = has_ignore || condition.has_ignore;
                const bool only_forbids = condition.any_of.empty();
                if (only_forbids && condition.none_of.empty()) continue;
                // As in Tiled, a forbidden tile cancels only a wanted one with the same options.
                for (const Wanted& tile : condition.none_of) condition.any_of.erase(tile);
                const WantedSet& listed = only_forbids ? condition.none_of : condition.any_of;
                if (listed.empty()) return {};
                pattern.push_back(
                    {target, cell - anchor, symbols_of(listed, only_forbids, target)});
            }
        }
        if (pattern.empty() && !has_ignore) return {};
        return pattern;
    }

    bool may_write(const OutputLayer& output, const RuleRegion& region) {
        if (region.options.ignore_lock || !plan_.binding.is_locked[output.target]) return true;
        if (warned_of_locks_.insert(output.target).second) {
            plan_.warnings.push_back(
                {.where = {rules_.file.path},
                 .message = "the map's layer " + in_quotes(book_.targets[output.target].name) +
                            " is locked, so these rules do not draw on it",
                 .hint = "unlock it, or give the rule map the property IgnoreLock",
                 .severity = Severity::warning});
        }
        return false;
    }

    /// A tile of an output layer, as the map gets it.
    Tile drawn(Tile own, const Layer& layer, Outcome& outcome) {
        const auto& missing = rules_.file.missing_art;
        if (const auto found = missing.find(own.word()); found != missing.end())
            outcome.missing_art = &found->second;
        const Tile translated = translate(own);
        if (status_ && !translated.empty() && !tileset_of(translated).contains(translated.id())) {
            status_ = Error(ErrorCode::invalid_input,
                            "layer " + in_quotes(layer.name) + " has tile " +
                                std::to_string(translated.id()) + ", which the map's tileset " +
                                in_quotes(tileset_of(translated).name()) + " lacks",
                            {}, {rules_.file.path});
        }
        return translated;
    }

    /// Returns whether the layer has anything for this rule.
    bool add_tiles(const OutputLayer& output, const RuleRegion& region, Point anchor,
                   Outcome& outcome) {
        bool has_any = false;
        for (const Point cell : region.output) {
            const Tile tile = output.layer->tiles()->tile_at(cell);
            if (tile.empty()) continue;
            has_any = true;
            outcome.claims.push_back({output.target, cell - anchor});
            const Meaning means = meaning(translate(tile));
            if ((means != Meaning::itself && means != Meaning::empty) || !may_write(output, region))
                continue;
            outcome.writes.push_back(
                {output.target, cell - anchor,
                 means == Meaning::empty ? Tile{} : drawn(tile, *output.layer, outcome)});
        }
        return has_any;
    }

    bool add_objects(const OutputLayer& output, const RuleRegion& region, Point anchor,
                     Outcome& outcome) {
        const auto in_output = [&](Point cell) {
            return std::ranges::binary_search(region.output, cell, ReadingOrder());
        };
        // In Tiled, all objects claim from one plane, unless a tile layer has their layer's name.
        const Target twin{book_.targets[output.target].name};
        auto plane = static_cast<std::uint32_t>(std::ranges::find(book_.targets, twin) -
                                                book_.targets.begin());
        bool has_any = false;
        for (const MapObject& object : output.layer->objects()->objects) {
            const Rect footprint = footprint_of(object, rules_.file.map.projection());
            if (!touches(footprint, region.bounds, in_output) ||
                (footprint.height == 0 && !are_rows_alike(region.output, footprint.y)))
                continue;
            has_any = true;
            for (const Point cell : CellsIn(footprint))
                outcome.claims.push_back({plane, cell - anchor});
            if (!may_write(output, region)) continue;
            outcome.objects.push_back({output.target, &object,
                                       drawn(object.tile, *output.layer, outcome),
                                       moved(thickened(footprint), Point{} - anchor)});
        }
        return has_any;
    }

    /// Returns whether the index has anything for this rule.
    bool add_outputs(const OutputIndex& index, const RuleRegion& region, Point anchor,
                     Outcome& outcome) {
        bool has_any = false;
        for (const OutputLayer& output : index.layers) {
            if (!(output.layer->tiles() ? add_tiles(output, region, anchor, outcome)
                                        : add_objects(output, region, anchor, outcome)))
                continue;
            has_any = true;
            if (!output.properties.empty() && may_write(output, region))
                outcome.property_sources.push_back(&output);
        }
        return has_any;
    }

    std::vector<Outcome> compile_outcomes(const RuleRegion& region, Point anchor) {
        const auto is_certain = [&](const OutputIndex& index) {
            return index.name.empty() && !rules_.is_legacy;
        };
        Outcome certain;
        const auto unindexed = std::ranges::find_if(rules_.outputs, is_certain);
        const bool has_certain =
            unindexed != rules_.outputs.end() && add_outputs(*unindexed, region, anchor, certain);
        std::vector<Outcome> outcomes;
        double weight = 0;
        for (const OutputIndex& index : rules_.outputs) {
            if (is_certain(index) || index.probability <= 0) continue;
            Outcome outcome = certain;
            if (!add_outputs(index, region, anchor, outcome) && !rules_.is_legacy) continue;
            outcome.weight_so_far = weight += index.probability;
            outcomes.push_back(std::move(outcome));
        }
        if (outcomes.empty() && has_certain) outcomes.push_back(std::move(certain));
        return outcomes;
    }

    static void drop_overwritten(std::vector<CellWrite>& writes) {
        std::map<std::array<std::int64_t, 3>, CellWrite> last;
        for (const CellWrite& write : writes) last[{-write.at.x, write.at.y, write.target}] = write;
        writes.clear();
        for (const auto& [place, write] : last) writes.push_back(write);
    }

    CompiledRule compile_rule(const RuleRegion& region) {
        if (region.options.disabled || region.options.probability <= 0) return {};
        const Rect input = box_around(region.input);
        const Point anchor = input.origin();
        CompiledRule rule{
            .options = region.options, .anchor_in_rule_map = anchor, .input_size = input.size()};
        for (const InputIndex& index : rules_.inputs) {
            if (auto pattern = compile_pattern(index, region, anchor))
                rule.patterns.push_back(*std::move(pattern));
        }
        for (const Point cell : region.output) rule.output_cells.push_back(cell - anchor);
        rule.output_box = box_around(rule.output_cells);
        rule.output_corner = rule.output_box.origin();
        rule.outcomes = compile_outcomes(region, anchor);
        for (Outcome& outcome : rule.outcomes) {
            drop_overwritten(outcome.writes);
            if (!rule.options.no_overlap) outcome.claims.clear();
            for (const ObjectCopy& copy : outcome.objects)
                rule.output_box = enclosing(rule.output_box, copy.footprint);
            for (const Claim& claim : outcome.claims)
                rule.output_box = enclosing(rule.output_box, cell_rect(claim.at));
        }
        return rule;
    }

    const RuleBook& book_;
    const RuleMap& rules_;
    const std::vector<std::uint32_t>& places_;
    Plan& plan_;
    std::set<std::uint32_t> warned_of_locks_;
    Status status_;
};

/// For when the alphabets are complete.
void finish_rule(CompiledRule& rule, Plan& plan) {
    for (Outcome& outcome : rule.outcomes) {
        if (outcome.missing_art) plan.missing_art.emplace_back(outcome.number, outcome.missing_art);
        for (const OutputLayer* output : outcome.property_sources)
            plan.property_sources.emplace_back(outcome.number, output);
        for (CellWrite& write : outcome.writes) {
            write.symbol = plan.alphabets[write.target].find(write.tile);
            plan.last_drawn_tileset = std::max(plan.last_drawn_tileset, write.tile.tileset());
        }
    }
    const auto passes_empty = [&](const CellTest& test) {
        return test.passes.has(plan.alphabets[test.target].find({}));
    };
    for (const Pattern& pattern : rule.patterns) {
        if (std::ranges::all_of(pattern, passes_empty)) plan.matches_emptiness = true;
    }
}

}  // namespace

Result<std::shared_ptr<const Plan>> compile(const RuleBook& book, Binding binding) {
    Plan plan{std::move(binding)};
    plan.alphabets.resize(book.targets.size());
    plan.is_written.resize(book.targets.size());
    for (std::size_t index = 0; index < book.maps.size(); ++index) {
        if (!plan.binding.places[index]) continue;
        auto pass = PassCompiler(book, index, plan).compile();
        if (!pass) return pass.error();
        // An infinite map grows with each pass.
        plan.overhang = plan.binding.is_infinite ? std::min(plan.overhang + pass->overhang, 1 << 24)
                                                 : std::max(plan.overhang, pass->overhang);
        plan.passes.push_back(*std::move(pass));
    }
    for (Pass& pass : plan.passes) {
        for (CompiledRule& rule : pass.rules) finish_rule(rule, plan);
    }
    measure_reach(plan);
    return std::make_shared<const Plan>(std::move(plan));
}

}  // namespace tileloom::dressing::automap
