#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/map/map.hpp>

// Runs an artist's rules: LDtk's auto-layers and Tiled's Automapping. See docs/dressing.md.
namespace tileloom {

namespace detail {
class DressEngine;
class DressSession;
}  // namespace detail

/// Rules that draw a map's art from its plain layers. Immutable, cheap to copy, and safe to share
/// between threads. `load_dress_rules` makes them from a file.
class DressRules {
public:
    struct Rule {
        std::string name;  ///< By which the artist can find it in the editor.
        SourceLocation where;
    };

    /// In the order in which they run.
    const std::vector<Rule>& rules() const;
    /// The names of the layers that they read before they write them, which a game or a recipe
    /// paints.
    const std::vector<std::string>& inputs() const;
    /// How many cells away an input can change the art. The error names a rule that has no bound.
    Result<std::int32_t> reach() const;
    /// About the files that they came from.
    const std::vector<Diagnostic>& warnings() const;

    /// A map to paint and then dress. It has the rules' cell size and tilesets, their inputs, and
    /// every layer that they can draw on, in drawing order.
    Result<Map> blank_map(Size size) const;

private:
    friend class detail::DressEngine;
    explicit DressRules(std::shared_ptr<const detail::DressEngine> engine)
        : engine_(std::move(engine)) {}

    std::shared_ptr<const detail::DressEngine> engine_;
};

/// Which of an LDtk project's rules run. What is left out is as its level has it.
struct DressStyle {
    std::optional<std::vector<std::string>> optional_groups;  ///< By name.
    std::optional<std::vector<std::string>> biomes;           ///< Values of the biome field.
};

struct DressOptions {
    /// Without it, LDtk's layers keep the seeds that they have, and other rules take 0.
    std::optional<std::uint64_t> seed;
    /// Where the map's cell (0, 0) lies in a larger world. Chance, noise and modulo go by the
    /// world's cells, so windows agree wherever they are `reach` cells from their edges.
    Point origin;
    /// The file name that the filters of Tiled's `rules.txt` are matched with, such as "town.tmx".
    /// By default it is that of the file from which the map was loaded, or else `Map::name`.
    std::string map_name;
};

struct DressReport {
    std::vector<std::uint64_t> matches;  ///< For each rule, the places where it applied.
    std::vector<Diagnostic> warnings;
};

/// Draws the art, and adds the layers and tilesets that it needs. Unless it is cancelled, a
/// failure changes nothing.
Result<DressReport> dress(Map& map, const DressRules& rules, const DressOptions& options = {},
                          const Job& job = {});

/// Keeps a map dressed while it is edited.
class Dresser {
public:
    /// A tile that a rule drew.
    struct Cause {
        std::size_t rule = 0;  ///< An index into `DressRules::rules`.
        Point matched_at;
        const Layer* layer = nullptr;
        Tile tile;  ///< Empty if the rule erased the cell.
    };

    /// Dresses all of `map`, which must outlive the dresser and stay where it is.
    static Result<Dresser> create(Map& map, const DressRules& rules,
                                  const DressOptions& options = {}, const Job& job = {});

    Dresser(Dresser&& other) noexcept;
    Dresser& operator=(Dresser&& other) noexcept;
    Dresser(const Dresser&) = delete;
    Dresser& operator=(const Dresser&) = delete;
    ~Dresser();

    /// Of the first dressing.
    const DressReport& report() const;
    /// Call it after painting those cells of that layer. It dresses their surroundings again, with
    /// the result of dressing the whole map, and returns a rectangle around the cells that changed.
    Result<Rect> update(const Layer& layer, Rect cells);
    /// The rules that drew on a cell of the map, from the bottom up.
    std::vector<Cause> why(Point cell) const;

private:
    explicit Dresser(std::unique_ptr<detail::DressSession> session);

    std::unique_ptr<detail::DressSession> session_;
};

}  // namespace tileloom
