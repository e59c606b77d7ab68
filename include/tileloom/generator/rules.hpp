#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tileloom/formats/files.hpp>
#include <tileloom/recipe/endless_world.hpp>

namespace tileloom {

/// An empty field leaves the choice to the rules.
struct RulesSettings {
    std::optional<Size> size;  ///< In cells. A rule file's own is 32x32.
    std::optional<bool> wrap;  ///< Whether the tiles of opposite edges fit each other.
    /// Values for `RulesInfo::parameters`. A recipe declares its own. Every rule file has `subset`,
    /// `floor` (a name a line), `rooms`, `order`, `effort`, `tileset` and `tile_size`.
    std::map<std::string, std::string> parameters;
    bool endless = false;  ///< Each level is a window on one endless world.
    /// Expressions, such as the `RulesInfo::field_names`, whose values a level keeps for each cell.
    std::vector<std::string> probes;
    std::vector<CustomStep> steps;  ///< Kinds of step that the game adds to the recipe language.
    /// False if no level will be drawn or become a `Map`, so that loading may skip the images.
    bool needs_art = true;
    /// Called only while the rules load. They keep what it gave, for inspecting them later.
    FileReader read = read_file;
    FolderLister list;  ///< Likewise; as in `LoadOptions`.
};

/// What is the same for every level of some rules.
struct RulesInfo {
    std::filesystem::path path;
    std::string summary;  ///< Such as "12 steps" or "40 tiles".
    Size size;            ///< In cells.
    bool is_endless = false;
    /// In pixels. If the art is faulty or was skipped, this says so, and no level becomes a `Map`.
    Result<Size> tile_size = Size{};
    std::vector<std::string> layer_names;  ///< From the bottom up.
    std::vector<Sprite> sprites;           ///< Every tile that the rules can place.
    std::vector<Recipe::Step> steps;
    std::vector<Recipe::Parameter> parameters;
    std::vector<std::string> field_names;  ///< Sorted. Each can be a probe.
    std::vector<Diagnostic> warnings;      ///< From loading; `Rules::check` looks further.
};

namespace generator {
class Engine;
class LevelData;
}  // namespace generator

/// One map that `Rules` made, in compact form. Immutable, and cheap to copy.
class GeneratedLevel {
public:
    explicit GeneratedLevel(std::shared_ptr<const generator::LevelData> data)
        : data_(std::move(data)) {}

    const RulesInfo& rules() const;
    std::uint64_t seed() const;
    Rect area() const;  ///< In cells. Only a window starts elsewhere than at (0, 0).

    /// Fills `sprites`, which is as long as the area is wide, with indices into `rules().sprites`
    /// or `no_sprite`. `row` counts from the top of the area.
    void read_row(std::size_t layer, std::int32_t row, std::span<SpriteIndex> sprites) const;
    /// Whether the rules say what can be walked on.
    bool has_walkable() const;
    /// As `read_row`, with 1 for a cell that can be walked on. The level must have such cells.
    void read_walkable(std::int32_t row, std::span<std::uint8_t> cells) const;
    /// Positions are in cells.
    const std::vector<LevelEntity>& entities() const;
    /// One for each of `RulesSettings::probes`.
    const std::vector<rules::Raster<float>>& probes() const;

    /// The layers, tilesets, entities and collision that docs/outputs.md describes.
    Result<Map> to_map(const Job& job = {}) const;

    /// For each of `rules().steps`, how many cells, markers or rooms it matched.
    const std::vector<std::uint64_t>& counts() const;
    std::uint32_t retries() const;          ///< How many attempts failed first.
    std::uint32_t unsolved_blocks() const;  ///< See `wfc::Solution`.
    /// What the author may not have meant, such as a step that matched nothing.
    std::vector<Diagnostic> warnings() const;
    /// Sentences on how it was made, such as how many closed rooms were filled.
    std::vector<std::string> notes() const;

    /// For the library's own use.
    const generator::LevelData& data() const { return *data_; }

private:
    std::shared_ptr<const generator::LevelData> data_;
};

/// The world that endless rules and a seed define, in the parts that `Streamer` and `WorldFile`
/// take.
struct StreamedWorld {
    Map blank_map;
    ChunkSource source;
    WorldOrigin origin;
    /// As `Rules::generate`, but shares the work that `source` remembers.
    std::function<Result<GeneratedLevel>(Rect region, const Job& job)> generate;
};

/// A recipe, a BlazinWFC definition or an mxgmn tile set, ready to make levels. Immutable, cheap to
/// copy, and safe to share between threads.
class Rules {
public:
    explicit Rules(std::shared_ptr<const generator::Engine> engine) : engine_(std::move(engine)) {}

    const RulesInfo& info() const;

    /// Equal rules and seeds give equal levels on every platform, and with any executor.
    ///
    /// Fails with `unsatisfiable` if no level exists, and with `budget_exhausted` if another seed
    /// may succeed. The error's `findings` then add the faults in the rules that may be the cause.
    Result<GeneratedLevel, RecipeError> generate(std::uint64_t seed, const Job& job = {}) const;
    /// A window, which holds exactly what any larger one has there. Load the rules as `endless`.
    Result<GeneratedLevel, RecipeError> generate(std::uint64_t seed, Rect region,
                                                 const Job& job = {}) const;

    /// Load the rules as `endless`. `cache_bytes` bounds the work that is remembered.
    Result<StreamedWorld> stream(std::uint64_t seed,
                                 std::size_t cache_bytes = EndlessWorld::default_cache_bytes) const;

    /// Every error and warning that can be found without generating.
    std::vector<Diagnostic> check() const;

    /// For the library's own use.
    const generator::Engine& engine() const { return *engine_; }

private:
    std::shared_ptr<const generator::Engine> engine_;
};

/// Reads the file and all that it refers to. A recipe ends in .yaml or .yml; the kinds of rule file
/// are told by their content. Nothing in a file is ever run.
Result<Rules, RecipeError> load_rules(const std::filesystem::path& path,
                                      const RulesSettings& settings = {});

}  // namespace tileloom
