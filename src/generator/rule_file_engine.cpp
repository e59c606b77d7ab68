#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/random.hpp>
#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>

#include "rule_file.hpp"

namespace tileloom::generator {
namespace {

ChunkContent tiles_in(const Map& window) {
    ChunkContent content;
    for (const Layer& layer : window.layers()) {
        std::vector<Tile>& tiles = content.layers[layer.name];
        tiles.resize(window.size().area());
        layer.tiles()->read(Rect::at({}, window.size()), tiles);
    }
    return content;
}

Image picture_of_tiles(const wfc::TileGrid& tiles) {
    Image picture(tiles.size());
    std::ranges::transform(tiles.cells(), picture.cells().begin(), [](wfc::TileIndex tile) {
        const std::uint64_t bits = derive_seed(0, std::uint64_t{tile});
        const auto channel = [&](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
        return Color{channel(0), channel(8), channel(16), 255};
    });
    return picture;
}

/// Names the tiles that fit all the neighbours of a cell, of which the solver drew one by weight.
std::string describe_choice(const wfc::RuleSet& rules, const Tiling& tiling, Point cell) {
    std::vector<std::string_view> names;
    const auto count = static_cast<wfc::TileIndex>(rules.tile_count());
    for (wfc::TileIndex tile = 0; tile < count; ++tile) {
        const bool fits = std::ranges::all_of(all_sides, [&](Side side) {
            Point next = cell + step(side) - tiling.origin;
            if (tiling.wrap) next = wrapped(next, tiling.tiles.size());
            return !tiling.tiles.bounds().contains(next) ||
                   rules.fits(tile, side, tiling.tiles[next]);
        });
        if (fits) names.emplace_back(rules.name(tile));
    }
    if (names.size() == 1) return "no other tile fits its neighbours";
    return fmt::format("{} tiles fit its neighbours: {}", names.size(), list_names(names));
}

/// Its steps are "wfc" and, if closed rooms are filled or opened, "rooms".
class RuleFileEngine final : public Engine {
public:
    RuleFileEngine(const std::filesystem::path& path, const RulesSettings& given,
                   std::shared_ptr<const LoadedRuleFile> rules, GenerateOptions options)
        : rules_(std::move(rules)), options_(std::move(options)) {
        const Result<Art>& art = rules_->art;
        const SourceLocation file{to_utf8(path)};
        settings = given;
        info = {.path = path,
                .summary = count_of(model_.rules.tile_count(), "tile"),
                .size = options_.size.value_or(default_size),
                .is_endless = given.endless,
                .tile_size = art ? Result<Size>(art->tileset->settings().tile_size) : art.error(),
                .layer_names = mapped(model_.layers, &TileModel::Layer::name),
                .sprites = model_.sprites,
                .steps = {{"wfc", file}},
                .parameters = list_rule_file_parameters(model_),
                .field_names = rules_->probe_names(),
                .warnings = rules_->file.warnings()};
        if (options_.rooms.value_or(model_.rooms.value_or(keep)) != keep)
            info.steps.push_back({"rooms", file, true});
        if (art)
            info.warnings.insert(info.warnings.end(), art->warnings.begin(), art->warnings.end());
    }

    Generated generate(std::uint64_t seed, std::optional<Rect> region,
                       const Job& job) const override {
        auto tiling = solve(seed, region, true, job);
        if (!tiling) return with_likely_causes(tiling.error());
        return level_of_tiling(shared_from_this(), rules_, *std::move(tiling));
    }

    Result<StreamedWorld> stream(std::uint64_t seed, std::size_t /*cache_bytes*/) const override {
        if (!rules_->art) return rules_->art.error();
        const auto first_cell = solve(seed, Rect{0, 0, 1, 1}, true, {});
        if (!first_cell) return first_cell.error();
        auto map = Map::create({{1, 1}, {.cell_size = *info.tile_size}, true});
        if (!map) return map.error();
        static_cast<void>(map->add_tileset(rules_->art->tileset));
        for (const std::string& name : info.layer_names)
            static_cast<void>(map->add_tile_layer({name}));

        const auto window = [engine = shared_from_this(), seed](
                                Rect region, const Job& job) -> Result<GeneratedLevel> {
            const Generated level = engine->generate(seed, region, job);
            return level ? Result<GeneratedLevel>(*level) : level.error();
        };
        const auto source = [window](Rect area, const std::stop_token& stop) {
            const auto level = window(area, {.stop = stop});
            const auto part = level ? level->to_map() : level.error();
            return part ? Result<ChunkContent>(tiles_in(*part)) : part.error();
        };
        return StreamedWorld{*std::move(map), source, {seed, first_cell->rules_hash}, window};
    }

    std::vector<Diagnostic> check() const override {
        std::vector<Diagnostic> findings = rules_->file.check();
        if (!rules_->art && settings.needs_art)
            findings.insert(findings.begin(), rules_->art.error());
        findings.insert(findings.end(), info.warnings.begin(), info.warnings.end());
        return findings;
    }

    std::vector<SolverTiles> solver_tiles() const override {
        const auto map_of = [this](wfc::TileIndex tile) {
            return level_of_tiling(shared_from_this(), rules_,
                                   {.tiles = wfc::TileGrid({1, 1}, tile)})
                .to_map();
        };
        return {{model_.rules, {}, map_of}};
    }

    Result<Inspection> inspect(std::uint64_t seed, const Job& job) const override {
        const Generated level = generate(seed, {}, job);
        if (!level) return level.error();
        return Inspection{*level};
    }

    Result<Explanation> explain(std::uint64_t seed, Point cell, const Job& job) const override {
        // A window's margin shows the neighbours of a cell on its edge.
        const auto region =
            info.is_endless ? std::optional(grown(Rect::at(cell, {1, 1}), 1)) : std::nullopt;
        Explanation explanation;
        std::optional<wfc::TileIndex> before;
        for (const Recipe::Step& step : info.steps) {
            const auto tiling = solve(seed, region, before.has_value(), job);
            if (!tiling) return tiling.error();
            const wfc::TileIndex tile = tiling->tiles[cell - tiling->origin];
            if (std::exchange(before, tile) == tile) continue;
            explanation.steps.push_back({step.name,
                                         rules_->file.place_of(tile),
                                         {"tile becomes " + in_quotes(model_.rules.name(tile)),
                                          describe_choice(model_.rules, *tiling, cell)}});
        }
        return explanation;
    }

    Result<Drawing> draw_step(std::uint64_t seed, std::size_t step, const Job& job) const override {
        const auto solved = solve(seed, {}, false, job);
        if (!solved) return solved.error();
        if (step == 0) return Drawing{picture_of_tiles(solved->tiles), {"Each tile has a colour."}};
        const auto finished = solve(seed, {}, true, job);
        if (!finished) return finished.error();
        Image picture(info.size);
        std::ranges::transform(solved->tiles.cells(), finished->tiles.cells(),
                               picture.cells().begin(), [](wfc::TileIndex old, wfc::TileIndex now) {
                                   return old == now ? kept_cell_color : changed_cell_color;
                               });
        return Drawing{std::move(picture)};
    }

    const Image* made_sheet() const override {
        const Result<Art>& art = rules_->art;
        if (!art || art->origin == Art::Origin::sheet) return nullptr;
        return art->tileset->settings().sheet->pixels.get();
    }

private:
    static constexpr wfc::RoomHandling keep = wfc::RoomHandling::keep;

    Result<Tiling> solve(std::uint64_t seed, std::optional<Rect> region, bool with_rooms,
                         const Job& job) const {
        if (!region && info.is_endless) region = Rect::at({}, info.size);
        GenerateOptions options = options_;
        options.seed = seed;
        options.region = region;
        if (region) options.size.reset();
        if (!with_rooms && info.steps.size() > 1) options.rooms = keep;
        auto tiling = tileloom::generate(model_, options, job);
        if (tiling) return *std::move(tiling);
        Error error = tiling.error();
        if (error.where.file.empty()) error.where.file = to_utf8(info.path);
        return error;
    }

    /// A fault in the rules is usually the real cause of a failure, and has a line number.
    RecipeError with_likely_causes(const Error& failure) const {
        constexpr std::size_t most_causes = 3;
        RecipeError error(failure);
        if (error.code != ErrorCode::unsatisfiable && error.code != ErrorCode::budget_exhausted)
            return error;
        const std::span faults(rules_->faults());
        for (const Diagnostic& fault : faults.first(std::min(faults.size(), most_causes)))
            error.findings.push_back(fault);
        if (faults.size() > most_causes)
            error.findings.back().details.emplace_back("\"tileloom check\" lists the other faults");
        return error;
    }

    std::shared_ptr<const LoadedRuleFile> rules_;
    const TileModel& model_ = rules_->file.model();
    GenerateOptions options_;
};

Result<Rules> load_rule_file(const std::filesystem::path& path, const RulesSettings& settings) {
    const auto options = read_rule_file_parameters(settings);
    const auto file = options ? RulesFile::load(path, options->loading) : options.error();
    if (!file) return file.error();
    Result<Art> art = Error(ErrorCode::invalid_input, "the rules were loaded without their art");
    if (settings.needs_art || options->art.sheet) art = file->load_art(options->art);
    // Nothing later would tell of a fault in a sheet that the caller named but will not draw.
    if (!art && options->art.sheet && !settings.needs_art) return art.error();

    const auto rules = std::make_shared<const LoadedRuleFile>(*file, std::move(art));
    for (const std::string& probe : settings.probes) {
        if (std::ranges::max(rules->tiles_named(probe)) != 0) continue;
        return Error(ErrorCode::invalid_input, "no tile has the name or type " + in_quotes(probe),
                     suggest(probe, names_of(rules->probe_names())));
    }
    return Rules(std::make_shared<RuleFileEngine>(path, settings, rules, options->solving));
}

}  // namespace

Result<Rules, RecipeError> load_rule_file_engine(const std::filesystem::path& path,
                                                 const RulesSettings& settings) {
    const auto rules = load_rule_file(path, settings);
    if (rules) return *rules;
    Error error = rules.error();
    if (error.where.file.empty()) error.where.file = to_utf8(path);
    return RecipeError(std::move(error));
}

}  // namespace tileloom::generator
