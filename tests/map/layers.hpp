#pragma once

#include <gtest/gtest.h>

#include <tileloom/map/map.hpp>

namespace tileloom::testing {

inline constexpr Tile grass = *Tile::pack(0);
inline constexpr Tile turned_rock = *Tile::pack(3, 0, Orientation::quarter_turns(1));

inline std::shared_ptr<const Tileset> four_tiles(std::string name) {
    return *Tileset::create(
        {.name = std::move(name), .sheet = ImageSource{.size = {16, 16}}, .tile_size = {8, 8}});
}

class Layers : public ::testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(map.add_tileset(four_tiles("sheet"))); }
    TileLayer& add(const TileLayerSettings& settings) {
        return *(*map.add_tile_layer({"layer"}, settings))->tiles();
    }

    Map map = *Map::create({{40, 40}, {.cell_size = {8, 8}}});
};

}  // namespace tileloom::testing
