#include <tileloom/core/text.hpp>
#include <tileloom/dress/auto_layers.hpp>

#include "maps.hpp"
#include "reports.hpp"

struct tileloom_dress_rules {
    tileloom::DressRules rules;
};

namespace tileloom::c {
namespace {

Result<DressedMaps> dress_and_keep(tileloom_map& map, DressMapsOptions options, const Job& job) {
    if (map.owner == tileloom_map::Owner::world) {
        return Error(ErrorCode::invalid_input, "the map of a world cannot be dressed",
                     "give the recipe a step \"dress\"");
    }
    if (const Status stopped = map.stop_painting(); !stopped) return stopped.error();
    options.keep_dressers = true;
    const std::uint64_t revision = map.map.revision();
    auto done = dress_maps({&map.map, 1}, options, job);
    if (done && !done->dressers.empty()) map.dressing.emplace(std::move(done->dressers.front()));
    if (map.map.revision() != revision) map.describe();
    return done;
}

Status check_value(const Layer& layer, Point cell, std::int32_t value) {
    const ValueLayer& grid = *layer.values();
    if (!grid.values.bounds().contains(cell)) {
        return Error(ErrorCode::invalid_input,
                     "cell " + to_string(cell) + " is outside layer " + in_quotes(layer.name));
    }
    if (value != 0 && !grid.legend.empty() && !grid.legend.contains(value)) {
        return Error(ErrorCode::invalid_input,
                     "layer " + in_quotes(layer.name) + " has no value " + std::to_string(value));
    }
    return {};
}

Result<Rect> set_value(tileloom_map& map, Layer& layer, Point cell, std::int32_t value) {
    if (!map.derived) map.derived = std::make_unique<DerivedLayers>(map.map);
    if (const Status set = map.derived->set_value(layer, cell, value); !set) return set.error();
    return map.redress(layer, Rect::at(cell, {1, 1}));
}

/// Dresses a map that carries LDtk's rules, before the first edit of a layer that they read.
/// Returns the cells drawn.
Result<Rect> wake_own_rules(tileloom_map& map, const Layer& edited) {
    if (map.dressing || map.owner == tileloom_map::Owner::world ||
        !is_read_by_rules(map.map, edited))
        return Rect{};
    if (const Status unharmed = check_not_painted_over(map.map); !unharmed) return unharmed.error();
    const auto rules = dress_rules_of(map.map);
    if (!rules) return rules.error();
    if (!*rules) return Rect{};
    const auto dressed = dress_and_keep(map, {.rules = **rules}, {});
    if (!dressed) return dressed.error();
    return Rect::at({}, map.map.size());
}

}  // namespace
}  // namespace tileloom::c

using namespace tileloom;

Result<Rect> tileloom_map::redress(const Layer& layer, Rect cells) {
    if (!dressing) return Rect{};
    const std::uint64_t before = map.revision();
    Result<Rect> drawn = dressing->dresser.update(layer, cells);
    if (map.revision() == before) return drawn;
    describe();
    const Status stopped = stop_painting();
    return stopped ? drawn : stopped.error();
}

tileloom_error* tileloom_dress_rules_load(const char* path, const tileloom_options* options,
                                          tileloom_dress_rules** rules) {
    using Made = Result<std::unique_ptr<tileloom_dress_rules>>;
    return c::create(rules, {path}, options, [&](c::Call& call) -> Made {
        auto loaded =
            load_dress_rules(path_from_utf8(path),
                             {.level = call.options.level, .read = call.read, .list = call.list});
        if (!loaded) return loaded.error();
        return std::make_unique<tileloom_dress_rules>(tileloom_dress_rules{*std::move(loaded)});
    });
}

void tileloom_dress_rules_free(tileloom_dress_rules* rules) {
    delete rules;
}

tileloom_error* tileloom_map_dress(tileloom_map* map, const tileloom_dress_rules* rules,
                                   const uint64_t* seed, const tileloom_options* options,
                                   tileloom_report** report) {
    if (report) *report = nullptr;
    return c::guarded({map}, options, [&](c::Call& call) -> Status {
        // A caller whose reader lacked a file can then cancel before the map changes.
        const auto read = [&](const std::filesystem::path& path, std::size_t most_bytes) {
            auto bytes = call.read(path, most_bytes);
            call.job.report("loading", 0);
            return bytes;
        };
        DressMapsOptions how{.read = read, .list = call.list};
        if (rules) how.rules = rules->rules;
        if (seed) how.seed = *seed;
        const auto done = c::dress_and_keep(*map, how, call.job);
        if (!done) return done.error();
        if (!report) {
            call.warn(done->warnings);
            return {};
        }
        auto made = c::make_report(done->warnings);
        for (const auto& [rule, matches] : done->rules)
            made->add_step(rule.name, rule.where).count = matches;
        *report = made.release();
        return {};
    });
}

tileloom_error* tileloom_map_set_cell(tileloom_map* map, const char* layer, int32_t x, int32_t y,
                                      uint32_t value, tileloom_rect* changed) {
    return c::guarded({map, layer}, [&]() -> Status {
        Layer* found = map->map.find_layer(std::string_view(layer));
        if (found == nullptr || (found->tiles() == nullptr && found->values() == nullptr))
            return Error(ErrorCode::invalid_input,
                         "there is no layer of tiles or values named " + in_quotes(layer));
        const auto number = static_cast<std::int32_t>(value);
        const Status valid = found->values() ? c::check_value(*found, {x, y}, number) : Status();
        const Result<Rect> woken = valid ? c::wake_own_rules(*map, *found) : valid.error();
        if (!woken) return woken.error();
        const Result<Rect> drawn = found->tiles()
                                       ? c::paint_tile(*map, *found, {x, y}, Tile::from_word(value))
                                       : c::set_value(*map, *found, {x, y}, number);
        if (!drawn) return drawn.error();
        if (changed) *changed = c::from_rect(enclosing(*woken, *drawn));
        return {};
    });
}

tileloom_error* tileloom_map_explain_cell(const tileloom_map* map, int32_t x, int32_t y,
                                          tileloom_report** report) {
    return c::create(report, {map}, [&]() -> c::MadeReport {
        if (!map->dressing)
            return Error(ErrorCode::invalid_input, "the map is not dressed", "dress it first");
        auto made = c::make_report({});
        for (const auto& [rule, change] : map->dressing->explain({x, y}))
            made->add_step(rule.name, rule.where, {&change, 1});
        return made;
    });
}

uint32_t tileloom_map_revision(const tileloom_map* map) {
    return map ? static_cast<uint32_t>(map->map.revision()) : 0;
}
