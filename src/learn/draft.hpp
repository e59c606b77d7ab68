#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <tileloom/core/text.hpp>
#include <tileloom/learn/learn.hpp>
#include <tileloom/wfc/rule_set.hpp>

namespace tileloom::learn {

/// A recipe can list no more tiles.
inline constexpr std::size_t most_tiles = 4096;
/// Many more listed neighbours would pass the limit on the size of a recipe.
inline constexpr std::size_t most_pairs = 1'000'000;

struct DraftTile {
    std::string name;
    std::vector<std::pair<std::string, std::string>> pictures;  ///< Layers, and the tile on each.
    double weight = 1;
    std::array<std::string, 4> edges;  ///< By `Side`. An empty one fits only listed neighbours.
    std::vector<wfc::TileIndex> right;
    std::vector<wfc::TileIndex> down;
    bool collides = false;
    bool turn = false;
    bool mirror = false;
    std::string note;
};

/// A recipe of one `wfc` step, and perhaps one that dresses it, before it is written.
struct Draft {
    std::string about;  ///< Lines of the opening comment.
    Size size{32, 32};
    Projection projection;
    std::optional<Color> background;
    std::vector<std::string> tilesets;  ///< In YAML, as are the layers and the further keys.
    std::vector<std::string> layers;
    std::vector<DraftTile> tiles;
    std::string further_keys;
    std::string dress_step;
    bool quiet = false;  ///< The recipe need not warn again of sides that nothing fits.

    Result<wfc::RuleSet> rules() const;
    std::string to_yaml() const;
};

/// Writes the recipe. Each tile that leads nowhere gets a note there and a line in a warning, whose
/// `remedy` says how to give a tile more neighbours.
Result<Learned> finish_draft(Draft draft, const std::string& file, const std::string& remedy);
/// Adds at most a screenful of `lines` to the warning's details.
void list_some(const std::vector<std::string>& lines, Diagnostic& warning);

/// What a recipe with those tilesets calls that tile.
std::string name_in_recipe(Tile tile, std::span<const Tileset* const> tilesets);
/// A short word for a tile: its class or its id, and how it is turned.
std::string word_for(Tile tile, const TileData* data);

/// Whether a set of that kind gives that place of a `TerrainPattern` a meaning.
inline bool uses_place(TerrainSet::Kind kind, std::size_t place) {
    return kind == TerrainSet::Kind::mixed ||
           (place % 2 == 1) == (kind == TerrainSet::Kind::corner);
}

inline Error error_in(const std::string& file, std::string cause, std::string remedy = {}) {
    return {ErrorCode::invalid_input, std::move(cause), std::move(remedy), {file}};
}

inline Diagnostic warning_on(const std::string& file, std::string cause, std::string remedy) {
    return {{file}, std::move(cause), std::move(remedy), {}, Severity::warning};
}

}  // namespace tileloom::learn
