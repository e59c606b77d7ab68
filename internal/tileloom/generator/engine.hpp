#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <tileloom/generator/inspect.hpp>
#include <tileloom/recipe/inspect.hpp>

// `Rules` and `GeneratedLevel` have two implementations: for recipes, and for rule files. Neither
// can be built on the other, since each draws its own random numbers from a seed.
namespace tileloom::generator {

using Generated = Result<GeneratedLevel, RecipeError>;

/// What a `Rules` holds.
class Engine : public std::enable_shared_from_this<Engine> {
public:
    virtual ~Engine() = default;

    RulesSettings settings;
    RulesInfo info;
    bool has_planes = false;  ///< See `tileloom::has_planes`.

    /// Without a region, endless rules give the window at the origin.
    virtual Generated generate(std::uint64_t seed, std::optional<Rect> region,
                               const Job& job) const = 0;
    virtual Result<StreamedWorld> stream(std::uint64_t seed, std::size_t cache_bytes) const = 0;

    virtual std::vector<Diagnostic> check() const = 0;
    virtual std::vector<SolverTiles> solver_tiles() const = 0;
    virtual Result<Inspection> inspect(std::uint64_t seed, const Job& job) const = 0;
    /// `cell` lies on the map.
    virtual Result<Explanation> explain(std::uint64_t seed, Point cell, const Job& job) const = 0;
    /// `step` is an index into `info.steps`.
    virtual Result<Drawing> draw_step(std::uint64_t seed, std::size_t step,
                                      const Job& job) const = 0;

    virtual Result<std::vector<RuleUse>> rule_uses(std::uint64_t /*seed*/,
                                                   const Job& /*job*/) const {
        return std::vector<RuleUse>();
    }

    /// The sheet that had to be made from loose images or placeholders, if any. It has no file.
    virtual const Image* made_sheet() const { return nullptr; }
};

/// What a `GeneratedLevel` holds.
class LevelData {
public:
    virtual ~LevelData() = default;

    std::shared_ptr<const Engine> engine;
    Level level;  ///< An engine may keep the layers and `walkable` in a smaller form of its own.
    bool has_walkable = false;
    std::uint32_t unsolved_blocks = 0;

    virtual void read_row(std::size_t layer, std::int32_t row,
                          std::span<SpriteIndex> sprites) const = 0;
    virtual void read_walkable(std::int32_t row, std::span<std::uint8_t> cells) const = 0;
    /// The map refers to the engine's `made_sheet` at `sheet_path`.
    virtual Result<Map> to_map(const std::filesystem::path& sheet_path, const Job& job) const = 0;
    virtual Status write_plain_grid(const ByteSink& sink) const = 0;
    virtual std::vector<Diagnostic> warnings() const = 0;
    virtual std::vector<std::string> notes() const { return {}; }
};

Result<Rules, RecipeError> load_recipe_engine(const std::filesystem::path& path,
                                              const RulesSettings& settings);
Result<Rules, RecipeError> load_rule_file_engine(const std::filesystem::path& path,
                                                 const RulesSettings& settings);

/// A warning for each step whose count is 0, unless the step is quiet.
std::vector<Diagnostic> idle_steps(const RulesInfo& rules, std::span<const std::uint64_t> counts);

}  // namespace tileloom::generator
