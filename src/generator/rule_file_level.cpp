#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/formats/plain_grid.hpp>

#include "rule_file.hpp"

namespace tileloom::generator {
namespace {

LevelEntity entity_of(const wfc::Room& room) {
    LevelEntity entity{{"room", {rules::center_of(room.cell)}, room.cell}, name_of(room)};
    for (const auto& [name, value] : measures_of(room)) entity.properties.emplace(name, value);
    return entity;
}

class RuleFileLevel final : public LevelData {
public:
    RuleFileLevel(std::shared_ptr<const Engine> maker, std::shared_ptr<const LoadedRuleFile> rules,
                  Tiling tiling)
        : rules_(std::move(rules)), tiling_(std::move(tiling)) {
        engine = std::move(maker);
        level.seed = tiling_.seed;
        level.area = Rect::at(tiling_.origin, tiling_.tiles.size());
        has_walkable = !model_.floor.empty();
        unsolved_blocks = tiling_.unsolved_blocks;

        const wfc::RoomReport no_rooms;
        const wfc::RoomReport& rooms = tiling_.rooms ? *tiling_.rooms : no_rooms;
        level.counts = {tiling_.tiles.cells().size(), rooms.filled + rooms.opened};
        level.counts.resize(engine->info.steps.size());
        level.entities = mapped(rooms.kept, entity_of);
        for (const std::string& probe : engine->settings.probes) {
            const std::vector<std::uint8_t> is_named = rules_->tiles_named(probe);
            std::ranges::transform(tiling_.tiles.cells(),
                                   level.probes.emplace_back(level.area).cells().begin(),
                                   [&](wfc::TileIndex tile) { return is_named[tile]; });
        }
    }

    void read_row(std::size_t layer, std::int32_t row,
                  std::span<SpriteIndex> sprites) const override {
        read_sprites(model_, tiling_, layer, row, sprites);
    }

    void read_walkable(std::int32_t row, std::span<std::uint8_t> cells) const override {
        std::ranges::transform(tiling_.tiles.row(row), cells.begin(),
                               [&](wfc::TileIndex tile) { return rules_->is_floor[tile]; });
    }

    Result<Map> to_map(const std::filesystem::path& sheet_path, const Job& job) const override {
        if (!rules_->art) return rules_->art.error();
        if (sheet_path.empty()) return tileloom::to_map(model_, tiling_, rules_->art->tileset, job);
        TilesetSettings settings = rules_->art->tileset->settings();
        settings.sheet->path = to_utf8(sheet_path);
        const auto tileset = Tileset::create(std::move(settings));
        return tileset ? tileloom::to_map(model_, tiling_, *tileset, job) : tileset.error();
    }

    Status write_plain_grid(const ByteSink& sink) const override {
        return tileloom::write_plain_grid(model_, tiling_, sink);
    }

    std::vector<Diagnostic> warnings() const override {
        constexpr std::size_t most_tiles_checked_unasked = 256;
        std::vector<Diagnostic> found;
        // A mistyped edge still gives a valid map, only without that tile.
        if (model_.rules.tile_count() <= most_tiles_checked_unasked && !rules_->faults().empty()) {
            const std::vector<Diagnostic>& faults = rules_->faults();
            found.push_back({.where = faults[0].where,
                             .message = faults[0].message,
                             .hint = "\"tileloom check\" explains " +
                                     count_of(faults.size(), "fault") + " of this kind",
                             .severity = Severity::warning});
        }
        if (unsolved_blocks != 0) {
            found.push_back({.where = {to_utf8(engine->info.path)},
                             .message = count_of(unsolved_blocks, "block") +
                                        " ran out of budget and kept valid but plain contents",
                             .hint = "try another seed, or a higher --effort",
                             .severity = Severity::warning});
        }
        return found;
    }

    std::vector<std::string> notes() const override {
        std::vector<std::string> sentences;
        if (rules_->art && rules_->art->origin == Art::Origin::placeholder)
            sentences.emplace_back(
                "No art was found, so tiles are placeholders; use --tileset IMAGE --tile-size N.");
        if (const auto& rooms = tiling_.rooms)
            sentences.push_back(fmt::format("Closed rooms: {} filled, {} opened, {} kept.",
                                            rooms->filled, rooms->opened, rooms->kept.size()));
        return sentences;
    }

private:
    std::shared_ptr<const LoadedRuleFile> rules_;
    const TileModel& model_ = rules_->file.model();
    Tiling tiling_;
};

}  // namespace

const std::vector<Diagnostic>& LoadedRuleFile::faults() const {
    std::call_once(checked_, [&] {
        faults_ = file.check();
        std::erase_if(faults_,
                      [](const Diagnostic& found) { return found.severity != Severity::error; });
    });
    return faults_;
}

std::vector<std::uint8_t> LoadedRuleFile::tiles_named(const std::string& probe) const {
    const TileModel& model = file.model();
    if (probe == "walkable" && !model.floor.empty()) return is_floor;
    std::vector<std::uint8_t> is_named(model.rules.tile_count());
    for (std::size_t tile = 0; tile < is_named.size(); ++tile) {
        const std::string& name = model.rules.name(static_cast<wfc::TileIndex>(tile));
        const bool has_that_type = tile < model.types.size() && model.types[tile] == probe;
        is_named[tile] = name == probe || without_number(name) == probe || has_that_type ? 1 : 0;
    }
    return is_named;
}

std::vector<std::string> LoadedRuleFile::probe_names() const {
    const TileModel& model = file.model();
    std::set<std::string> names(model.types.begin(), model.types.end());
    for (std::size_t tile = 0; tile < model.rules.tile_count(); ++tile)
        names.insert(without_number(model.rules.name(static_cast<wfc::TileIndex>(tile))));
    if (!model.floor.empty()) names.insert("walkable");
    names.erase("");
    return {names.begin(), names.end()};
}

GeneratedLevel level_of_tiling(std::shared_ptr<const Engine> engine,
                               std::shared_ptr<const LoadedRuleFile> rules, Tiling tiling) {
    return GeneratedLevel(
        std::make_shared<RuleFileLevel>(std::move(engine), std::move(rules), std::move(tiling)));
}

}  // namespace tileloom::generator
