#include <tileloom/dress/automapping.hpp>

#include <algorithm>
#include <mutex>
#include <set>

#include <tileloom/core/random.hpp>
#include <tileloom/core/text.hpp>

#include "tiled/session.hpp"

namespace tileloom::dressing::automap {
namespace {

class AutomapEngine final : public detail::DressEngine {
public:
    explicit AutomapEngine(std::shared_ptr<const RuleBook> book) : book_(std::move(book)) {}

    /// Compiles the rules for their own blank map.
    Status prepare() {
        std::vector<Diagnostic> unheard;
        auto binding = bind_rules(*book_, *Map::create({.size = {1, 1}}), {}, unheard);
        if (!binding) return binding.error();
        std::set<std::uint32_t> used;
        for (std::size_t index = 0; index < book_->maps.size(); ++index) {
            for (const bool of_inputs : {true, false}) {
                for (const Tile tile : plain_tiles(book_->maps[index].file.map, of_inputs))
                    used.insert((*binding->places[index])[tile.tileset()]);
            }
        }
        for (const std::uint32_t place : used) tilesets_.push_back(binding->tilesets[place]);

        const auto blank = blank_map({1, 1});
        binding = blank ? bind_rules(*book_, *blank, {}, unheard) : blank.error();
        auto plan = binding ? compile(*book_, *std::move(binding)) : binding.error();
        if (!plan) return plan.error();
        recent_plan_ = plan_ = *std::move(plan);
        find_inputs();
        return {};
    }

    Result<std::int32_t> reach() const override {
        const Reach& reach = plan_->reach;
        if (!reach.unbounded_rule) return reach.art;
        const DressRules::Rule& rule = rules[*reach.unbounded_rule];
        return Error(ErrorCode::invalid_input,
                     "the rule " + in_quotes(rule.name) + " can reach across the whole map",
                     reach.why_unbounded, rule.where);
    }

    detail::Repertoire repertoire() const override {
        detail::Repertoire all;
        for (const RuleMap& each : book_->maps) {
            all.rule_maps.push_back(&each.file.map);
            all.digest = derive_seed(all.digest, each.file.filter);
        }
        for (const Pass& pass : plan_->passes) {
            for (const CompiledRule& rule : pass.rules) {
                for (const Outcome& outcome : rule.outcomes) add_to_repertoire(outcome, all);
            }
        }
        for (const auto& [outcome, output] : plan_->property_sources)
            all.layer_properties.emplace_back(book_->targets[output->target].name,
                                              output->properties);
        return all;
    }

    Result<Map> blank_map(Size size) const override {
        Projection grid = book_->maps.front().file.map.projection();
        if (grid.kind == GridKind::isometric) {
            const std::int64_t half_width = std::int64_t{size.height} * grid.cell_size.width / 2;
            grid.origin.x = static_cast<double>(half_width);
        }
        auto map = Map::create({size, grid});
        if (!map) return map;
        for (const BoundTileset& bound : tilesets_) {
            if (const Status added = add_tileset(*map, bound, *book_->notes); !added)
                return added.error();
        }
        std::vector<std::uint32_t> order;
        for (std::uint32_t target = 0; target < book_->targets.size(); ++target) {
            if (std::ranges::count(inputs_, target) > 0 ||
                std::ranges::count(book_->drawing_order, target) == 0)
                order.push_back(target);
        }
        for (const std::uint32_t target : book_->drawing_order) {
            if (std::ranges::count(order, target) == 0) order.push_back(target);
        }
        for (const std::uint32_t target : order) {
            const auto& [name, has_objects] = book_->targets[target];
            const auto layer =
                has_objects ? map->add_object_layer({name}) : map->add_tile_layer({name});
            if (!layer) return layer.error();
        }
        return map;
    }

    Result<DressReport> dress(Map& map, const DressOptions& options,
                              const Job& job) const override {
        AutomapSession session(book_, recent_plan(), map, options, false);
        if (const Status status = session.dress_all(job); !status) return status.error();
        const std::scoped_lock lock(mutex_);
        recent_plan_ = session.plan();
        return std::move(session.report);
    }

    Result<std::unique_ptr<detail::DressSession>> start(const DressRules& /*self*/, Map& map,
                                                        const DressOptions& options,
                                                        const Job& job) const override {
        auto session = std::make_unique<AutomapSession>(book_, recent_plan(), map, options, true);
        if (const Status status = session->dress_all(job); !status) return status.error();
        return std::unique_ptr<detail::DressSession>(std::move(session));
    }

private:
    std::shared_ptr<const Plan> recent_plan() const {
        const std::scoped_lock lock(mutex_);
        return recent_plan_;
    }

    void add_to_repertoire(const Outcome& outcome, detail::Repertoire& all) const {
        const auto tileset_of = [&](Tile tile) {
            return tile.empty() ? nullptr : plan_->binding.tilesets[tile.tileset()].tileset;
        };
        for (const CellWrite& write : outcome.writes) {
            if (!write.tile.empty()) all.tiles.emplace_back(tileset_of(write.tile), write.tile);
        }
        for (const ObjectCopy& copy : outcome.objects)
            all.objects.push_back(
                {book_->targets[copy.target].name, copy.object, tileset_of(copy.tile)});
    }

    void find_inputs() {
        std::set<std::uint32_t> met;
        const auto meet_outputs = [&](const CompiledRule& rule) {
            for (const Outcome& outcome : rule.outcomes) {
                for (const CellWrite& write : outcome.writes) met.insert(write.target);
            }
        };
        for (const Pass& pass : plan_->passes) {
            for (const CompiledRule& rule : pass.rules) {
                for (const Pattern& pattern : rule.patterns) {
                    for (const CellTest& test : pattern) {
                        if (met.insert(test.target).second) inputs_.push_back(test.target);
                    }
                }
                if (pass.options.in_order) meet_outputs(rule);
            }
            std::ranges::for_each(pass.rules, meet_outputs);
        }
        for (const std::uint32_t target : inputs_) inputs.push_back(book_->targets[target].name);
    }

    std::shared_ptr<const RuleBook> book_;
    std::shared_ptr<const Plan> plan_;
    std::vector<BoundTileset> tilesets_;
    std::vector<std::uint32_t> inputs_;
    mutable std::mutex mutex_;
    /// The windows of an endless world are bound alike, so they share one.
    mutable std::shared_ptr<const Plan> recent_plan_;
};

void add_to_drawing_order(const RuleMap& rules, std::vector<std::uint32_t>& order) {
    for (const Layer& layer : rules.file.map.layers()) {
        for (const OutputIndex& index : rules.outputs) {
            const auto output = std::ranges::find(index.layers, &layer, &OutputLayer::layer);
            if (output != index.layers.end() && std::ranges::count(order, output->target) == 0)
                order.push_back(output->target);
        }
    }
}

}  // namespace

Result<DressRules> make_rules(std::vector<RuleMapFile> files,
                              std::shared_ptr<const TiledNotes> notes,
                              std::vector<Diagnostic> warnings) {
    auto book = std::make_shared<RuleBook>();
    auto engine = std::make_shared<AutomapEngine>(book);
    book->notes = std::move(notes);
    book->maps.reserve(files.size());
    for (RuleMapFile& file : files) {
        auto rules = read_rule_map(std::move(file), book->targets, warnings);
        if (!rules) return rules.error();
        rules->first_rule = book->rule_count;
        const std::string& path = rules->file.path;
        for (const RuleRegion& rule : rules->rules) {
            engine->rules.push_back(
                {path.substr(path.rfind('/') + 1) + " at " + to_string(rule.bounds.origin()),
                 {path}});
            ++book->rule_count;
        }
        add_to_drawing_order(*rules, book->drawing_order);
        book->maps.push_back(*std::move(rules));
    }
    engine->warnings = std::move(warnings);
    if (const Status status = engine->prepare(); !status) return status.error();
    return detail::DressEngine::to_rules(std::move(engine));
}

}  // namespace tileloom::dressing::automap
