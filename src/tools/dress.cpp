#include <tileloom/tools/dress.hpp>

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include <tileloom/collision/blocked_layer.hpp>
#include <tileloom/collision/collision_layer.hpp>
#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/map_files/tiled_rule_paths.hpp>

namespace tileloom {
namespace {

/// Finds the rules for each map, and reads each file once.
class DressRuleFinder {
public:
    using Found = Result<std::optional<DressRules>>;

    explicit DressRuleFinder(const DressMapsOptions& options)
        : options_(options), load_{.read = options.read, .list = options.list} {}

    Found rules_for(const Map& map) {
        if (const auto* given = std::get_if<DressRules>(&options_.rules)) return {*given};
        if (const auto* path = std::get_if<std::filesystem::path>(&options_.rules)) {
            const Map* twin = twin_of(map, *path);
            return twin ? dress_rules_of(*twin) : load(*path);
        }
        Found own = dress_rules_of(map);
        if (!own || *own) return own;
        const std::vector<std::filesystem::path> paths = formats::tiled::rule_paths_of(map);
        if (paths.empty()) return own;
        const bool is_beside = loaded_.contains(paths.front()) || exists(paths.front());
        if (!is_beside && paths.size() == 1) return own;
        return load(is_beside ? paths.front() : paths.back());
    }

private:
    bool exists(const std::filesystem::path& path) const {
        const auto bytes = load_.read(path, 0);
        return bytes || bytes.error().code != ErrorCode::io;
    }

    Found load(const std::filesystem::path& path) {
        if (!loaded_.contains(path)) {
            auto rules = load_dress_rules(path, load_);
            if (!rules) return rules.error();
            loaded_.emplace(path, *std::move(rules));
        }
        return {loaded_.at(path)};
    }

    /// The same level in the rules' project, which has its own optional groups and tilesets.
    const Map* twin_of(const Map& map, const std::filesystem::path& path) {
        if (map.source_id.empty() || map_format_of(path) != MapFormat::ldtk) return nullptr;
        if (!levels_) {
            auto project = load_map_file(path, load_);
            levels_ = project ? std::move(project->maps) : std::vector<Map>();
        }
        const auto found = std::ranges::find(*levels_, map.source_id, &Map::source_id);
        return found == levels_->end() ? nullptr : &*found;
    }

    const DressMapsOptions& options_;
    LoadOptions load_;
    std::map<std::filesystem::path, DressRules> loaded_;
    std::optional<std::vector<Map>> levels_;
};

/// Rules mostly swap tiles for prettier ones that the map has never shown, which says nothing of
/// what can be walked on. So "blocked" changes only where the new tiles leave no doubt.
class BlockedUnderRules {
public:
    /// Before dressing.
    BlockedUnderRules(Map& map, BlockedLayer blocked)
        : map_(map), blocked_(std::move(blocked)), revision_(marks().revision()) {
        for (const Layer& layer : map.layers()) layer_ids_.push_back(layer.id());
        was_solid_ = doubted_by(blocked_);
        blocked_.learn();
        was_outdated_ = doubted_by(blocked_);
    }

    /// After dressing.
    Status follow() {
        const auto is_gone = [&](std::uint32_t id) { return map_.find_layer(id) == nullptr; };
        // Rules that draw "blocked" themselves know better.
        if (std::ranges::any_of(layer_ids_, is_gone) || marks().revision() != revision_) return {};
        // This one also sees the new layers. Having learned nothing, it goes by the tiles' shapes.
        const auto by_shapes = BlockedLayer::of(map_);
        Status status;
        std::size_t at = 0;
        for (const Point cell : CellsIn(area_)) {
            if (status && ((!was_outdated_[at] && blocked_.is_surely_outdated(cell)) ||
                           (!was_solid_[at] && by_shapes && by_shapes->is_surely_outdated(cell))))
                status = blocked_.set(cell, !blocked_.is_blocked(cell));
            ++at;
        }
        return status;
    }

private:
    const TileLayer& marks() const { return *blocked_.layer().tiles(); }

    std::vector<bool> doubted_by(const BlockedLayer& judge) const {
        std::vector<bool> cells;
        for (const Point cell : CellsIn(area_)) cells.push_back(judge.is_surely_outdated(cell));
        return cells;
    }

    Map& map_;
    BlockedLayer blocked_;
    std::uint64_t revision_;
    Rect area_ = marks().bounds().value_or(marks().used_area());
    std::vector<std::uint32_t> layer_ids_;
    std::vector<bool> was_solid_;
    std::vector<bool> was_outdated_;
};

Result<DressReport> dress_one_map(Map& map, const DressRules& rules,
                                  const DressMapsOptions& options, const Job& job,
                                  std::vector<KeptDresser>& dressers) {
    // LDtk's rules read values, and leave them to say what blocks.
    const bool reads_tiles = std::ranges::any_of(rules.inputs(), [&](const std::string& name) {
        const Layer* layer = map.find_layer(name);
        return layer != nullptr && layer->tiles() != nullptr;
    });
    auto collision = CollisionLayer::of(map);
    std::optional<BlockedUnderRules> blocked;
    if (auto found = reads_tiles ? BlockedLayer::of(map) : std::nullopt)
        blocked.emplace(map, *std::move(found));

    const auto draw = [&]() -> Result<DressReport> {
        if (!options.keep_dressers) return dress(map, rules, {options.seed}, job);
        auto dresser = Dresser::create(map, rules, {options.seed}, job);
        if (!dresser) return dresser.error();
        dressers.push_back({&map, rules, *std::move(dresser)});
        return dressers.back().dresser.report();
    };
    Result<DressReport> report = draw();
    Status status = report && blocked ? blocked->follow() : Status();
    if (report && status && collision) status = collision->renew();
    return status ? std::move(report) : status.error();
}

/// Sums up the reports of maps whose rules are partly the same.
class DressTally {
public:
    explicit DressTally(DressedMaps& all) : all_(all) {}

    void add(const DressRules& rules, const DressReport& report) {
        ++all_.count;
        for (std::size_t index = 0; index < rules.rules().size(); ++index) {
            const DressRules::Rule& rule = rules.rules()[index];
            const auto [place, is_new] =
                places_.try_emplace({rule.where.file, rule.name}, all_.rules.size());
            if (is_new) all_.rules.push_back({rule});
            all_.rules[place->second].matches += report.matches[index];
        }
        for (const auto* warnings : {&rules.warnings(), &report.warnings}) {
            for (const Diagnostic& warning : *warnings) {
                // A hint may list one map's layers, and differ in the next.
                Diagnostic gist = warning;
                gist.hint.clear();
                if (said_.insert(to_string(gist)).second) all_.warnings.push_back(warning);
            }
        }
    }

private:
    DressedMaps& all_;
    std::map<std::pair<std::string, std::string>, std::size_t> places_;
    std::set<std::string> said_;
};

}  // namespace

std::vector<KeptDresser::Explanation> KeptDresser::explain(Point cell) const {
    std::vector<Explanation> all;
    for (const auto& [rule, matched_at, layer, tile] : dresser.why(cell)) {
        const std::string deed =
            tile.empty() ? "erases the tile"
                         : fmt::format("draws tile {} of {}", tile.id(),
                                       in_quotes(map->tilesets()[tile.tileset()]->name()));
        all.push_back(
            {rules.rules()[rule], fmt::format("{} on {}, matched at {}", deed,
                                              in_quotes(layer->name), to_string(matched_at))});
    }
    return all;
}

Result<DressedMaps> dress_maps(std::span<Map> maps, const DressMapsOptions& options,
                               const Job& job) {
    DressRuleFinder finder(options);
    DressedMaps all;
    std::vector<std::pair<Map*, DressRules>> work;
    for (Map& map : maps) {
        auto rules = finder.rules_for(map);
        if (!rules) return rules.error();
        if (*rules) work.emplace_back(&map, **std::move(rules));
    }
    // An LDtk project has its own rules, even if they are none.
    const auto is_level = [](const Map& map) {
        return map.frame && formats::tiled::rule_paths_of(map).empty();
    };
    if (work.empty() && !std::ranges::all_of(maps, is_level)) {
        return Error(ErrorCode::invalid_input,
                     "the map has no rules: no rules.txt lies beside it, and no project names any",
                     "give a rules.txt, a rule map or an LDtk project (--rules)");
    }
    if (work.size() < maps.size()) {
        all.warnings.push_back(
            {.message = work.empty() ? "the project has no auto-layer rules, so nothing was drawn"
                                     : "no rules were found for " +
                                           count_of(maps.size() - work.size(), "map"),
             .severity = Severity::warning});
    }
    DressTally tally(all);
    for (const auto& [map, rules] : work) {
        if (job.stop.stop_requested()) return cancellation();
        const auto report = dress_one_map(*map, rules, options, job, all.dressers);
        if (!report) {
            Error error = report.error();
            if (maps.size() > 1) error.details.push_back("in the level " + in_quotes(map->name));
            return error;
        }
        tally.add(rules, *report);
    }
    return all;
}

}  // namespace tileloom
