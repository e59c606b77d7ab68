#pragma once

#include <tileloom/core/cells_in.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/formats/map_file.hpp>
#include <tileloom/learn/learn.hpp>
#include <tileloom/map/poses.hpp>

#include "recipes/support.hpp"
#include "support/squares.hpp"

namespace tileloom::testing {

/// All that each cell holds, as text that does not depend on the order of the tilesets.
inline Grid<std::string> stacks_of(const Map& map) {
    Grid<std::string> stacks(map.size());
    for (const Layer& layer : map.layers()) {
        if (layer.tiles() == nullptr) continue;
        layer.tiles()->for_each_tile(stacks.bounds(), [&](Point cell, Tile tile) {
            stacks[cell] += layer.name + ':' + map.tilesets()[tile.tileset()]->name() + ':' +
                            std::to_string(tile.id()) + spell_turns(tile.orientation()) + ' ';
        });
    }
    return stacks;
}

inline std::set<std::string> pairs_of(const Grid<std::string>& stacks) {
    std::set<std::string> pairs;
    for (const Point cell : CellsIn(stacks.size())) {
        if (cell.x > 0) pairs.insert(stacks[cell + Point{-1, 0}] + "| " + stacks[cell]);
        if (cell.y > 0) pairs.insert(stacks[cell + Point{0, -1}] + "/ " + stacks[cell]);
    }
    return pairs;
}

inline std::string png_of(const Image& image) {
    std::string bytes;
    EXPECT_TRUE(write_png(image, [&](std::string_view part) {
        bytes += part;
        return Status();
    }));
    return bytes;
}

/// Samples in a folder of their own. A letter is a tile of the cave example's tileset, counting
/// from "a", and a capital is that tile mirrored.
class Samples : public ::testing::Test {
protected:
    using Rows = std::vector<std::string>;

    static Map painted(const std::vector<std::pair<std::string, Rows>>& layers) {
        const Map cave = checked(load_map(example("dig/cave.tmx")));
        const Rows& first = layers[0].second;
        const Size size{static_cast<int>(first[0].size()), static_cast<int>(first.size())};
        Map map = checked(Map::create({size, cave.projection()}));
        checked(map.add_tileset(cave.tilesets()[0]));
        for (const auto& [name, rows] : layers) {
            TileLayer& tiles = *checked(map.add_tile_layer({name}))->tiles();
            for (const Point cell : CellsIn(size)) {
                const char letter = rows[cell.y][cell.x];
                if (letter == ' ') continue;
                EXPECT_TRUE(tiles.set_tile(
                    cell, *Tile::pack((letter | 32) - 'a', 0, {.flip_x = letter < 'a'})));
            }
        }
        return map;
    }

    /// A pond whose shore tiles each have their one place, and two ornaments above the ground.
    static Map pond() {
        return painted({{"ground",
                         {"aaaaaaaaaa", "abccBaaaaa", "adeeDaaaaa", "adeeDaaaaa", "afggFaaaaa",
                          "aaaaaaaaaa", "aaaaaaaaaa"}},
                        {"things",
                         {"          ", "          ", "       h  ", "          ", "      i   ",
                          "          ", "          "}}});
    }

    learn::MapSample sample(const Map& map, bool negative = false) {
        const std::string name = "sample " + std::to_string(++saved_) + ".tmx";
        checked(save_map(map, folder / name));
        return {{name, name}, {&map, 1}, negative};
    }

    Recipe loaded(const learn::Learned& learned, const RecipeSettings& settings) const {
        folder.write("recipe.yaml", learned.recipe);
        return checked(load_recipe(folder / "recipe.yaml", settings));
    }

    Map generated(const learn::Learned& learned, Size size, std::uint64_t seed = 1) const {
        const Recipe recipe = loaded(learned, {size});
        return checked(to_map(recipe, checked(generate(recipe, seed))));
    }

    Scratch folder;

private:
    int saved_ = 0;
};

}  // namespace tileloom::testing
