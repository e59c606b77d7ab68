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

/// As many as a recipe can list.
inline constexpr std::size_t most_tiles = 4096;
/// Of neighbours that are listed. Many more would pass the size of a recipe.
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

/// A recipe of one `wfc` step, before it is written.
struct Draft {
    std::string about;  ///< Lines of the opening comment.
    Size size{32, 32};
    Projection projection;
    std::optional<Color> background;
    std::vector<std::string> tilesets;  ///< In YAML, as are the layers and the further keys.
    std::vector<std::string> layers;
    std::vector<DraftTile> tiles;
    std::string further_keys;
    bool quiet = false;  ///< It is known that some sides fit nothing.

    Result<wfc::RuleSet> rules() const;
    std::string to_yaml() const;
};

/// What a recipe with those tilesets calls that tile.
std::string name_in_recipe(Tile tile, std::span<const Tileset* const> tilesets);
/// A short word for it: its class or its id, and how it is turned.
std::string word_for(Tile tile, const TileData* data);

inline Diagnostic warning_on(const std::string& file, std::string cause, std::string remedy) {
    return {{file}, std::move(cause), std::move(remedy), {}, Severity::warning};
}

}  // namespace tileloom::learn
