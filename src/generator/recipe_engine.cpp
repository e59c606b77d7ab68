#include <algorithm>

#include <tileloom/core/text.hpp>
#include <tileloom/formats/plain_grid.hpp>
#include <tileloom/formats/recipe_file.hpp>

#include <tileloom/generator/engine.hpp>
#include "tile_faults.hpp"

namespace tileloom::generator {
namespace {

class RecipeLevel final : public LevelData {
public:
    RecipeLevel(std::shared_ptr<const Engine> maker, Recipe recipe, Level made)
        : recipe_(std::move(recipe)) {
        engine = std::move(maker);
        level = std::move(made);
        has_walkable = level.walkable.has_value();
    }

    void read_row(std::size_t layer, std::int32_t row,
                  std::span<SpriteIndex> sprites) const override {
        if (level.layers[layer].area().empty()) {
            std::ranges::fill(sprites, no_sprite);
            return;
        }
        std::ranges::transform(level.layers[layer].row(level.area.y + row), sprites.begin(),
                               [](std::uint16_t label) { return label - 1; });
    }

    void read_walkable(std::int32_t row, std::span<std::uint8_t> cells) const override {
        std::ranges::copy(level.walkable->row(level.area.y + row), cells.begin());
    }

    Result<Map> to_map(const std::filesystem::path& /*sheet_path*/, const Job& job) const override {
        return tileloom::to_map(recipe_, level, job);
    }

    Status write_plain_grid(const ByteSink& sink) const override {
        return tileloom::write_plain_grid(recipe_, level, sink);
    }

    std::vector<Diagnostic> warnings() const override {
        // A window may well lie where a step has nothing to do.
        if (engine->info.is_endless) return {};
        return idle_steps(engine->info, level.counts);
    }

private:
    Recipe recipe_;
};

Result<Recipe, RecipeError> compile(const std::filesystem::path& path,
                                    const RulesSettings& settings, bool skip_requirements = false) {
    return load_recipe(path,
                       {.size = settings.size,
                        .parameters = settings.parameters,
                        .probes = settings.probes,
                        .skip_requirements = skip_requirements,
                        .endless = settings.endless,
                        .wrap = settings.wrap,
                        .steps = settings.steps},
                       settings.read, settings.list);
}

bool ran_out_of_retries(const Result<Level>& level) {
    return !level && level.error().code == ErrorCode::budget_exhausted;
}

Diagnostic as_warning(Diagnostic failure, const std::string& what_is_shown) {
    failure.severity = Severity::warning;
    failure.hint = "what follows is " + what_is_shown;
    return failure;
}

class RecipeEngine final : public Engine {
public:
    RecipeEngine(const std::filesystem::path& path, const RulesSettings& given, Recipe recipe)
        : recipe_(std::move(recipe)) {
        settings = given;
        has_planes = tileloom::has_planes(recipe_);
        info = {.path = path,
                .summary = count_of(recipe_.steps().size(), "step"),
                .size = recipe_.size(),
                .is_endless = recipe_.reach().has_value(),
                .tile_size = recipe_.tile_size(),
                .layer_names = recipe_.layer_names(),
                .sprites = recipe_.sprites(),
                .steps = recipe_.steps(),
                .parameters = recipe_.parameters(),
                .field_names = recipe_.field_names(),
                .warnings = recipe_.warnings()};
    }

    Generated generate(std::uint64_t seed, std::optional<Rect> region,
                       const Job& job) const override {
        auto level = region ? tileloom::generate(recipe_, seed, *region, job)
                            : tileloom::generate(recipe_, seed, job);
        if (!level) return RecipeError(level.error());
        return hold(*std::move(level));
    }

    Result<StreamedWorld> stream(std::uint64_t seed, std::size_t cache_bytes) const override {
        const auto world = EndlessWorld::create(recipe_, seed, cache_bytes);
        auto map = world ? world->blank_map() : world.error();
        if (!map) return map.error();
        const auto window = [this, alive = shared_from_this(), world = *world](
                                Rect region, const Job& job) -> Result<GeneratedLevel> {
            auto level = world.generate(region, job);
            if (!level) return level.error();
            return hold(*std::move(level));
        };
        return StreamedWorld{*std::move(map), world->source(), world->origin(), window};
    }

    std::vector<Diagnostic> check() const override {
        constexpr std::size_t most_faults_of_a_step = 100;
        std::vector<Diagnostic> findings = info.warnings;
        for (const SolverTiles& tiles : solver_tiles()) {
            std::vector<TileFault> faults = find_tile_faults(tiles.rules);
            faults.resize(std::min(faults.size(), most_faults_of_a_step));
            for (const TileFault& fault : faults) {
                if (std::ranges::count(findings, fault.description, &Diagnostic::message) == 0)
                    findings.push_back(
                        {tiles.places[fault.tile], fault.description, {}, {}, Severity::warning});
            }
        }
        return findings;
    }

    std::vector<SolverTiles> solver_tiles() const override {
        return tileloom::solver_tiles(recipe_);
    }

    Result<Inspection> inspect(std::uint64_t seed, const Job& job) const override {
        auto level = tileloom::generate(recipe_, seed, job);
        if (level) return Inspection{hold(*std::move(level))};
        if (!ran_out_of_retries(level)) return level.error();

        const auto lenient = compile(info.path, settings, true);
        auto unchecked = lenient ? tileloom::generate(*lenient, seed, job) : lenient.error();
        if (unchecked) {
            return Inspection{
                hold(*std::move(unchecked)),
                {as_warning(level.error(),
                            "a level without the \"require\" lines or the steps' promises")}};
        }
        Error error = unchecked.error();
        if (ran_out_of_retries(unchecked))
            error.hint =
                "--why, and --step with an earlier step, show how far the first attempt came";
        return error;
    }

    Result<Explanation> explain(std::uint64_t seed, Point cell, const Job& job) const override {
        const auto causes = explain_cell(recipe_, seed, cell, job);
        if (!causes) return causes.error();
        Explanation explanation{.warnings = warn_of(causes->failure)};
        for (const auto& [step, changes] : causes->shown)
            explanation.steps.push_back({info.steps[step].name, info.steps[step].where, changes});
        return explanation;
    }

    Result<Drawing> draw_step(std::uint64_t seed, std::size_t step, const Job& job) const override {
        auto picture = picture_of_step(recipe_, seed, step, job);
        if (!picture) return picture.error();
        return Drawing{std::move(picture->shown), {}, warn_of(picture->failure)};
    }

    Result<std::vector<RuleUse>> rule_uses(std::uint64_t seed, const Job& job) const override {
        return count_rule_uses(recipe_, seed, job);
    }

private:
    GeneratedLevel hold(Level level) const {
        return GeneratedLevel(
            std::make_shared<RecipeLevel>(shared_from_this(), recipe_, std::move(level)));
    }

    static std::vector<Diagnostic> warn_of(const std::optional<Error>& failure) {
        if (!failure) return {};
        return {as_warning(*failure, "the first attempt")};
    }

    Recipe recipe_;
};

}  // namespace

Result<Rules, RecipeError> load_recipe_engine(const std::filesystem::path& path,
                                              const RulesSettings& settings) {
    const auto recipe = compile(path, settings);
    if (!recipe) return recipe.error();
    return Rules(std::make_shared<RecipeEngine>(path, settings, *recipe));
}

}  // namespace tileloom::generator
