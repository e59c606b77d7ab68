#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/map/map.hpp>
#include <tileloom/recipe/custom_step.hpp>
#include <tileloom/recipe/tile_model.hpp>

// docs/recipes.md describes what a recipe says.
namespace tileloom {

/// The newest value of a recipe's `tileloom` key that this library reads.
inline constexpr int recipe_version = 1;

struct RecipeSettings {
    std::optional<Size> size;  ///< In cells, in place of the recipe's own.
    /// In place of the recipe's own values, spelt as it would spell them.
    std::map<std::string, std::string> parameters;
    /// Expressions, such as the name of a field, whose values a level shall keep for each cell.
    std::vector<std::string> probes;
    /// Neither the `require` lines nor the steps' promises are enforced, so a failing level can be
    /// seen. The lines are still checked for faults.
    bool skip_requirements = false;
    /// As the recipe's key `endless`: any window can be made, and steps that forbid that are
    /// errors.
    bool endless = false;
    bool sketch = false;  ///< See `settings_for_sketch`.
    /// In place of the key `wrap` of its `wfc` steps. With true, no other step may draw tiles.
    std::optional<bool> wrap;
    std::vector<CustomStep> steps;  ///< The kinds of step that the game adds.
};

/// All that is wrong with a recipe. As an `Error`, it is the first error.
struct RecipeError : Error {
    RecipeError(Error error) : Error(std::move(error)), findings{*this} {}

    std::vector<Diagnostic> findings;  ///< Warnings too.
};

struct RecipeProgram;

/// A recipe that has been checked and compiled for one size. Immutable, cheap to copy, and safe
/// to share between threads. `load_recipe` makes one from a file.
class Recipe {
public:
    struct Step {
        std::string name;
        SourceLocation where;
        bool quiet = false;  ///< It is no surprise if it matches nothing.
    };

    struct Parameter {
        std::string name;
        std::string value;  ///< As the recipe spells it, whatever the settings gave instead.
    };

    Size size() const;
    /// Whether it was loaded with `RecipeSettings::wrap`, so that opposite edges fit.
    bool wraps() const;
    /// For an endless recipe, how many cells around a window go into making it.
    std::optional<std::int32_t> reach() const;
    /// For an endless recipe, 16 hexadecimal digits that change with anything that can change its
    /// world, but not with comments, layout, art or `size`. Otherwise empty.
    const std::string& rules_hash() const;
    /// Of the tile layers, from the bottom up.
    const std::vector<std::string>& layer_names() const;
    /// Every tile that it can place, whatever the seed.
    const std::vector<Sprite>& sprites() const;
    const TilesetList& tilesets() const;
    Size tile_size() const;
    const std::vector<Step>& steps() const;
    /// In the recipe's order.
    const std::vector<Parameter>& parameters() const;
    /// Of its fields and tags, sorted. Each is an expression for `RecipeSettings::probes`.
    const std::vector<std::string>& field_names() const;
    const std::vector<Diagnostic>& warnings() const;

private:
    friend struct RecipeProgram;
    explicit Recipe(std::shared_ptr<const RecipeProgram> program) : program_(std::move(program)) {}

    std::shared_ptr<const RecipeProgram> program_;
};

struct LevelEntity : rules::Entity {
    std::string id;  ///< Its class and cell, as in "key-12-7", and unique in the level.
    SpriteIndex sprite = no_sprite;
    /// Of an object from a stamp: those of its properties that are more than a flag, a number or a
    /// text, such as colours, files, enumerations and lists. A reference holds an entity's `id`.
    Properties typed_properties;
    /// For `to_map`: which of the recipe's hand-made objects gives it its shape.
    std::optional<std::size_t> original;

    friend bool operator==(const LevelEntity&, const LevelEntity&) = default;
};

/// What a recipe makes, in compact form. It is read together with that recipe.
struct Level {
    std::uint64_t seed = 0;
    std::uint32_t retries = 0;  ///< How many attempts failed first.
    Rect area;
    /// 0 is an empty cell, and any other value is an index into the recipe's sprites plus one. A
    /// plane on which a `dress` step has drawn nothing has no cells.
    std::vector<rules::Raster<std::uint16_t>> layers;
    std::optional<rules::Mask> walkable;  ///< If the recipe has that tag.
    std::vector<LevelEntity> entities;    ///< By cell, in reading order.
    std::vector<rules::Raster<float>> probes;
    std::vector<std::uint64_t> counts;  ///< For each step, the cells or markers that it matched.
};

/// Runs the steps, and again with a derived seed until every `require` line and every step's
/// promise holds. Equal recipes and seeds give equal levels on every platform and with any
/// executor.
///
/// Out of retries, it fails with `budget_exhausted` at the line that failed most often.
Result<Level> generate(const Recipe& recipe, std::uint64_t seed, const Job& job = {});
/// A window of an endless recipe's world. It holds exactly the tiles, walkability and entities
/// that any larger window has there.
Result<Level> generate(const Recipe& recipe, std::uint64_t seed, Rect region, const Job& job = {});

/// The tile layers, an object layer "entities" and, hidden, the layers "blocked" and "collision".
/// docs/outputs.md has the details.
Result<Map> to_map(const Recipe& recipe, const Level& level, const Job& job = {});

/// The JSON Schema of recipes, for editors.
std::string recipe_schema();
/// The reference page for keys, steps and functions, in Markdown.
std::string recipe_reference();

}  // namespace tileloom
