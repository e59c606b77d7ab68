#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include <tileloom/dress/dress.hpp>
#include <tileloom/rules/board.hpp>

#include "language/palette.hpp"

// What a `dress` step leaves behind. Tiled's rules draw on the board, as any stage does. LDtk's art
// is a function of the finished values and takes many planes, so it is drawn as a level is read.
namespace tileloom::recipe {

struct Dressing {
    /// A layer of the board that the rules read.
    struct Link {
        std::string name;  ///< As the rules know it.
        rules::Labels labels;
        bool has_values = false;
        std::vector<std::int32_t> values;  ///< By label.
    };

    /// A layer at the top level of `blank`.
    struct Part {
        const Layer* whole = nullptr;
        const Layer* values = nullptr;  ///< The IntGrid that it is, or holds.
        std::size_t place = 0;          ///< It lies under that one of the recipe's layers.
    };

    /// A map with the rules' tilesets and layers, and those cells of the board in its inputs.
    Result<Map> undressed(const rules::Board& board, Rect cells) const;
    DressOptions options(std::uint64_t board_seed, Point origin = {}) const;
    /// The label of a tile of `undressed`.
    std::uint16_t label_of(Tile tile) const;

    DressRules rules;
    std::shared_ptr<const Map> blank;
    std::string step_name;
    SourceLocation where;
    std::string map_name;
    Size cell_size;
    bool is_endless = false;
    std::int32_t reach = 0;   ///< 0 in a finite recipe.
    bool has_planes = false;  ///< The rules are LDtk's.

    std::vector<Part> parts;
    std::vector<Link> links;
    /// Those of `blank`, and then the recipe's others.
    std::vector<std::shared_ptr<const Tileset>> tilesets;
    std::vector<Tile> tiles;                                  ///< By label.
    std::unordered_map<std::uint32_t, std::uint16_t> labels;  ///< By `Tile::word`.
    std::vector<std::string> hiding_layers;
    std::map<std::string, std::size_t> planes;  ///< The index of each among the recipe's layers.
};

/// Adds the part without its planes, and returns its layer of values, or null.
Result<Layer*> add_part(Map& map, const Dressing::Part& part);

/// Makes `tiles` and `labels` cover the palette.
Status number_tiles(Dressing& dressing, const Palette& palette);

}  // namespace tileloom::recipe
